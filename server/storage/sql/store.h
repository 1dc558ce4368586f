/* The database, whichever keeps it. A store is one connection, for one thread at a time. Every call
 * may wait for the disk or the network, so once the server runs they belong in jobs. */
#ifndef STORAGE_SQL_STORE_H
#define STORAGE_SQL_STORE_H

#include "protocol/error.h"

struct store;

/* The one that writes is opened by sqlite/store.h or postgresql/store.h. */

/* One that sees what the writer has committed, and never makes it wait. Not for a database in
 * memory. Close it before the writer. */
struct store *store_open_reader(struct store *writer, struct error *error);
void store_close(struct store *store); /* accepts NULL */

/* Whether other processes may write to it too, as with PostgreSQL. */
bool store_is_shared(const struct store *store);

/* Calls from records.h and the like go between these two, and report nothing themselves:
 * store_commit is true if all worked and what they wrote is safe where the next start will look,
 * and else undoes them. A connection that was lost is made again in store_begin. */
void store_begin(struct store *store);
bool store_commit(struct store *store, struct error *error);
/* The transaction will not commit, and its further statements are skipped. */
void store_fail(struct store *store, const struct error *error);
/* Whether it has failed so far, and if so why. It waits for no statement's answer. */
bool store_has_failed(const struct store *store, struct error *error);
void store_pass_on_failure(const struct store *from, struct store *to);
/* Whether the latest transaction failed only because the database was out of reach, so that it is
 * worth another try. Its commit may have worked even so: see sharing.h. */
bool store_is_away(const struct store *store);

/* Until it is called with NULL, long work fails as soon as is_wanted is false. */
void store_work_while(struct store *store, bool (*is_wanted)(const void *context),
                      const void *context);

/* Only for a store that is shared. */

/* One that may write, listens on the channel mazed, and gives a statement two seconds. */
struct store *store_open_listener(struct store *writer, struct error *error);
/* Becomes readable with a notification. It may change in any call, and is -1 while there is no
 * connection. */
int store_socket(const struct store *listener);
/* Returns whether there were any. Those that came during a transaction have left the socket
 * already, so ask before waiting for it. */
bool store_forget_notifications(struct store *listener);

#endif
