/* Reading a ladder as anybody may. */
#ifndef ADMIN_RATINGS_QUERY_H
#define ADMIN_RATINGS_QUERY_H

#include "client/admin/blocking_client.h"

struct ratings_query {
    const char *room, *code; /* may be NULL */
    int season;              /* 0 for the present one */
};

/* Both return a new object, or NULL after a failure. */

/* The reply to ratings, with each player once and the best first. */
json_t *ratings_fetch_table(struct blocking_client *client, struct ratings_query query,
                            struct error *error);

/* The reply to record with all its rivals, and with the first page of `matches`. */
json_t *ratings_fetch_record(struct blocking_client *client, struct ratings_query query,
                             const char *name, struct error *error);

#endif
