/* SQLite, for the files of this folder alone. */
#ifndef STORAGE_SQLITE_DATABASE_H
#define STORAGE_SQLITE_DATABASE_H

#include "protocol/error.h"

#include <sqlite3.h>

enum {
    STATEMENTS_MOST = 96,
    APPLICATION_ID = 0x6d617a65, /* "maze" */
};

struct store {
    sqlite3 *database;
    bool is_in_memory;
    bool has_failed; /* since store_begin; statements are skipped from then on */
    struct error failure;
    struct {
        const char *text;
        sqlite3_stmt *statement;
    } prepared[STATEMENTS_MOST];
};

/* Starts a statement. text must be a literal, since it is prepared once and found again by its
 * address. types has a letter for each argument: s for a string or NULL, i int, I int64_t, f
 * double. */
sqlite3_stmt *database_query(struct store *store, const char *text, const char *types, ...);

/* True while there is another row. Call it until it is false. Accepts NULL. */
bool database_row(struct store *store, sqlite3_stmt *statement);

/* For a statement that returns nothing. */
#define DATABASE_DO(store, ...) database_row(store, database_query(store, __VA_ARGS__))

/* The first column of the first row, or 0. */
int64_t database_number(struct store *store, sqlite3_stmt *statement);

/* "" for NULL. */
const char *database_text(sqlite3_stmt *statement, int column);

/* Runs any number of statements. */
void database_script(struct store *store, const char *script);

/* Brings the schema up to version count, one step a version, or changes nothing. */
bool database_migrate(struct store *store, const char *const *steps, int count,
                      struct error *error);

#endif
