/* The database, as SQLite keeps it. Every call may wait for the disk, so once the
 * server runs they belong in disk jobs, which also keeps them to one thread at a time. */
#ifndef STORAGE_SQLITE_STORE_H
#define STORAGE_SQLITE_STORE_H

#include "protocol/error.h"

struct store;

/* Opens the database at path, making or upgrading it if need be. One that is damaged, foreign or
 * from a newer version is refused and left as it is. With NULL, only accounts and leaderboards are
 * kept, and only in memory. */
struct store *store_open(const char *path, struct error *error);
void store_close(struct store *store); /* accepts NULL */

/* Calls from records.h and contests.h go between these two, and report nothing themselves:
 * store_commit is true if all worked and what they wrote is safe on disk, and else undoes them. */
void store_begin(struct store *store);
bool store_commit(struct store *store, struct error *error);

/* Writes a whole copy, as one file. */
bool store_backup(struct store *store, const char *path, struct error *error);

#endif
