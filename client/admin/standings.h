/* A contest's table, fetched from the server and shown to people. */
#ifndef ADMIN_STANDINGS_H
#define ADMIN_STANDINGS_H

#include "client/admin/admin.h"

/* A new request for the latest contest's table as a file: "json", "csv" or "html". */
json_t *standings_request(const char *format);

/* The table as JSON, for the caller to free; NULL after a failure. */
json_t *standings_fetch(struct admin *admin, struct error *error);
/* The same, by a request of the caller's, which it takes over. */
json_t *standings_receive(struct admin *admin, json_t *request, struct error *error);

/* Both print on standard output. */
void standings_print(const json_t *table);
void standings_print_json(const json_t *table);

#endif
