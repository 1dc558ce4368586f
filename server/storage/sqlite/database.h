/* SQLite, for the files of this folder alone. */
#ifndef STORAGE_SQLITE_DATABASE_H
#define STORAGE_SQLITE_DATABASE_H

#include "server/storage/sql/driver.h"

#include <sqlite3.h>

enum {
    BUSY_MS = 2000,              /* for a host who is looking at the tables with another program */
    APPLICATION_ID = 0x6d617a65, /* "maze" */
};

extern const struct driver sqlite_driver;              /* store.c */
extern const struct statement_calls sqlite_statements; /* statements.c */

/* flags are SQLite's. On failure the store is left without a connection. */
bool database_connect(struct store *store, const char *path, int flags, bool is_remote,
                      struct error *error);
/* One that changes no file, even when it is closed. */
bool database_connect_reader(struct store *store, const char *path, bool is_remote,
                             struct error *error);
/* Disconnecting will neither move the write-ahead log into the database nor remove it. */
void database_leave_log(struct store *store);
void database_disconnect(struct store *store); /* if it is connected */

/* As store_begin and store_commit, but blind to what has become of the file. */
void database_begin(struct store *store);
bool database_commit(struct store *store, struct error *error);

/* Fails the transaction with what SQLite last said. */
void database_note_failure(struct store *store);

/* Brings the schema up to version count, one step a version, or changes nothing. */
bool database_migrate(struct store *store, const char *const *steps, int count,
                      struct error *error);

#endif
