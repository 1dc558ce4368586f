/* A connection for commands that ask, wait for the answer, and go on. It runs a loop of its own. */
#ifndef ADMIN_ASKER_H
#define ADMIN_ASKER_H

#include "client/lib/dial.h"
#include "client/lib/message.h"

struct asker;

/* Returns once a maze server has said hello, or NULL. A NULL server is the default one. */
struct asker *asker_open(const char *server, struct error *error);
void asker_close(struct asker *asker); /* accepts NULL */
const struct dialled *asker_address(const struct asker *asker);

/* Takes over request, and returns the reply for the caller to free. A refusal or a lost connection
 * gives NULL; error then has the server's code, or ERROR_UNAVAILABLE. Pushed events are dropped. */
json_t *asker_ask(struct asker *asker, json_t *request, struct error *error);

/* Its two halves, for sending ahead. Each request that was sent needs one receive. */
bool asker_send(struct asker *asker, json_t *request, struct error *error);
json_t *asker_receive(struct asker *asker, struct error *error);

/* While this is on, SIGINT and SIGTERM count as a lost connection, so the caller can tidy up. */
void asker_catch_signals(struct asker *asker, bool on);

/* Sets a field unless text is NULL, and returns request. Text that is not UTF-8 fails the send. */
json_t *with_text(json_t *request, const char *field, const char *text);

#endif
