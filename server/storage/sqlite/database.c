#include "server/storage/sqlite/database.h"

#include "server/storage/sqlite/store.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

static void note_failure(struct store *store)
{
    if (!store->has_failed)
        fail(&store->failure, ERROR_UNAVAILABLE, "%s", sqlite3_errmsg(store->database));
    store->has_failed = true;
}

static sqlite3_stmt *prepare(struct store *store, const char *text)
{
    size_t slot = 0;
    while (store->prepared[slot].text && store->prepared[slot].text != text)
        slot++;
    assert(slot < STATEMENTS_MOST - 1);
    sqlite3_stmt **statement = &store->prepared[slot].statement;
    if (*statement || sqlite3_prepare_v2(store->database, text, -1, statement, NULL) == SQLITE_OK)
        store->prepared[slot].text = text;
    else
        note_failure(store);
    return *statement;
}

sqlite3_stmt *database_query(struct store *store, const char *text, const char *types, ...)
{
    sqlite3_stmt *statement = store->has_failed ? NULL : prepare(store, text);
    va_list arguments;
    va_start(arguments, types);
    for (int i = 0; statement && types[i]; i++) {
        if (types[i] == 's')
            sqlite3_bind_text(statement, i + 1, va_arg(arguments, const char *), -1, SQLITE_STATIC);
        else if (types[i] == 'i')
            sqlite3_bind_int(statement, i + 1, va_arg(arguments, int));
        else if (types[i] == 'f')
            sqlite3_bind_double(statement, i + 1, va_arg(arguments, double));
        else
            sqlite3_bind_int64(statement, i + 1, va_arg(arguments, int64_t));
    }
    va_end(arguments);
    return statement;
}

bool database_row(struct store *store, sqlite3_stmt *statement)
{
    int status = statement ? sqlite3_step(statement) : SQLITE_DONE;
    if (status == SQLITE_ROW)
        return true;
    if (status != SQLITE_DONE)
        note_failure(store);
    sqlite3_reset(statement);
    return false;
}

int64_t database_number(struct store *store, sqlite3_stmt *statement)
{
    int64_t number = database_row(store, statement) ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_reset(statement);
    return number;
}

const char *database_text(sqlite3_stmt *statement, int column)
{
    const unsigned char *text = sqlite3_column_text(statement, column);
    return text ? (const char *)text : "";
}

void database_script(struct store *store, const char *script)
{
    if (!store->has_failed && sqlite3_exec(store->database, script, NULL, NULL, NULL) != SQLITE_OK)
        note_failure(store);
}

void store_begin(struct store *store)
{
    store->has_failed = false;
    DATABASE_DO(store, "BEGIN", "");
}

bool store_commit(struct store *store, struct error *error)
{
    DATABASE_DO(store, "COMMIT", "");
    if (!store->has_failed)
        return true;
    sqlite3_exec(store->database, "ROLLBACK", NULL, NULL, NULL);
    *error = store->failure;
    return false;
}

bool database_migrate(struct store *store, const char *const *steps, int count, struct error *error)
{
    store_begin(store);
    int64_t version = database_number(store, database_query(store, "PRAGMA user_version", ""));
    for (; version < count; version++) {
        char stamp[96];
        snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                 APPLICATION_ID, (int)version + 1);
        database_script(store, steps[version]);
        database_script(store, stamp);
    }
    return store_commit(store, error);
}
