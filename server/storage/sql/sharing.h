/* What a transaction needs because other processes write too, and because a connection can be lost.
 * All but one go between store_begin and store_commit. Locks and receipts do nothing unless the
 * store is shared. */
#ifndef STORAGE_SQL_SHARING_H
#define STORAGE_SQL_SHARING_H

#include "base/secrets.h"
#include "server/storage/sql/store.h"

/* The one lock, which comes first in whatever writes more than the journal. So no two of those can
 * deadlock, and ids rise in the order of their commits. */
void store_lock(struct store *writer);
/* Another, which each node takes as it starts. */
void store_lock_schema(struct store *writer);

/* Silence will not be taken for a lost connection so soon. */
void store_take_time(struct store *store);

/* By which to find out what came of a commit whose answer was lost. */
struct receipt {
    const char *series;  /* in which only the latest can be asked about */
    int64_t transaction; /* 0 until it is signed */
};

/* Last before the commit. */
void store_sign(struct store *writer, struct receipt *receipt);
/* Whether the transaction that signed it was committed. While that is not known, this one fails as
 * if the database were away. */
bool store_honours(struct store *writer, const struct receipt *receipt);
/* The same right after store_commit has failed, in a transaction of its own. */
bool store_has_committed(struct store *writer, const struct receipt *receipt);
void store_forget_old_receipts(struct store *writer);

#define ADMIN_SECRET "admin_token"
#define NODE_SECRET "node_secret"

/* The secret of that name, which becomes offer if there is none. The caller frees it. NULL after a
 * failure. */
char *store_agree_on_secret(struct store *writer, const char *name, const char *offer);
void store_put_secret(struct store *writer, const char *name, const char *value);
char *store_read_secret(struct store *store, const char *name); /* NULL too if there is none */

#endif
