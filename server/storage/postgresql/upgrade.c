/* Judging the tables that are there, and bringing them up to date. */
#include "server/storage/postgresql/schema.h"
#include "server/storage/postgresql/store.h"
#include "server/storage/sql/database.h"
#include "server/storage/sql/sharing.h"

#define TABLES "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()"

static int64_t ask(struct store *store, const char *question)
{
    return database_number(store, database_query(store, question, ""));
}

static bool judge(struct store *store, int *version, struct error *error)
{
    bool is_ours = ask(store, TABLES " AND tablename = 'mazed_schema'");
    *version = is_ours ? (int)ask(store, "SELECT version FROM mazed_schema") : 0;
    if (!ask(store, "SELECT current_setting('server_encoding') IN ('UTF8', 'SQL_ASCII')"))
        return fail(error, ERROR_UNAVAILABLE, "its encoding must be UTF8");
    if (*version < 1 && ask(store, TABLES) > 0)
        return fail(error, ERROR_UNAVAILABLE,
                    "it belongs to another program: give mazed an empty database or schema");
    return *version <= postgresql_version ||
           fail(error, ERROR_UNAVAILABLE,
                "it is from a newer mazed (schema %d; this one knows %d): upgrade mazed", *version,
                postgresql_version);
}

int postgresql_upgrade(struct store *writer)
{
    store_take_time(writer);
    store_lock_schema(writer);
    int found = 0;
    struct error error;
    if (!judge(writer, &found, &error)) {
        store_fail(writer, &error);
        return found;
    }
    if (found == 0)
        database_script(writer, "CREATE TABLE mazed_schema (version INTEGER NOT NULL);"
                                "INSERT INTO mazed_schema VALUES (0)");
    for (int version = found; version < postgresql_version; version++) {
        database_script(writer, postgresql_steps[version]);
        DATABASE_DO(writer, "UPDATE mazed_schema SET version = ?", "i", version + 1);
    }
    return found;
}
