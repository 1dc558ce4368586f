/* Statements, for either database. They are worded so that both take them, and each driver adds two
 * functions: unix_time(), which is now, and utc_text(time). A flag is a column of 0 or 1. */
#ifndef STORAGE_SQL_DATABASE_H
#define STORAGE_SQL_DATABASE_H

#include "server/storage/sql/store.h"

struct row;

/* Starts a statement. text must be a literal, since it is prepared once and found again by its
 * address. Its marks are ? or ?N. types has a letter for each argument: s for a string or NULL,
 * i int, I int64_t, f double, b a pointer to a struct blob. */
struct row *database_query(struct store *store, const char *text, const char *types, ...);

struct blob {
    const void *bytes;
    size_t size;
};

/* The same for any text, and for more rows than memory should hold. The store can do nothing else
 * until all of them are read. */
struct row *database_scan(struct store *store, const char *text);

/* True while there is another row. Call it until it is false, or else database_finish. These accept
 * NULL. */
bool database_row(struct store *store, struct row *row);
void database_finish(struct row *row);

/* For a statement that returns nothing. PostgreSQL gets many of these in one round trip, so a
 * failure shows only with the next row that is read, or the commit. */
#define DATABASE_DO(store, ...) database_do(database_query(store, __VA_ARGS__))
void database_do(struct row *row);

/* The first column of the first row, or 0. */
int64_t database_number(struct store *store, struct row *row);

/* Runs any number of statements. */
void database_script(struct store *store, const char *script);

/* Adds the rows of another store's scan, which may be NULL, to a table. columns is a list as in
 * SQL. */
void database_load(struct store *store, const char *table, const char *columns, struct row *rows);

/* The columns of a row. Text and blobs last until the next row. */

enum column_type {
    COLUMN_NULL,
    COLUMN_INT,
    COLUMN_REAL,
    COLUMN_TEXT,
};

int database_columns(struct row *row); /* once database_row was called, even without a row */
const char *database_column_name(struct row *row, int column);
enum column_type database_type(struct row *row, int column);
int64_t database_int(struct row *row, int column); /* 1 for true, and 0 for NULL */
double database_real(struct row *row, int column);
const char *database_text(struct row *row, int column); /* "" for NULL */
const char *database_text_or_null(struct row *row, int column);
struct blob database_blob(struct row *row, int column);

/* Where the dialects differ. */

/* An id above all in the table. In a shared store it needs store_lock. */
#define NEXT_ID(id, table) "(SELECT coalesce(max(" id "), 0) + 1 FROM " table ")"

/* statement is a macro, and is given one that makes a text compare without ASCII's case. */
#define WITHOUT_CASE(store, statement) \
    (store_is_shared(store) ? statement(POSTGRESQL_FOLDED) : statement(SQLITE_FOLDED))
#define SQLITE_FOLDED(text) text " COLLATE NOCASE"
#define POSTGRESQL_FOLDED(text) "lower(" text " COLLATE \"C\")"

#endif
