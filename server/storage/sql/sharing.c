#include "server/storage/sql/sharing.h"

#include "base/memory.h"
#include "server/storage/sql/driver.h"

#include <string.h>

#define THIS_PROCESS "current_setting('application_name')"

static void take_lock(struct store *writer, int which)
{
    /* The first key is "maze". */
    if (store_is_shared(writer))
        DATABASE_DO(writer, "SELECT pg_advisory_xact_lock(x'6d617a65'::int, ?)", "i", which);
}

void store_lock_schema(struct store *writer)
{
    take_lock(writer, 0);
}

void store_lock(struct store *writer)
{
    take_lock(writer, 1);
}

void store_take_time(struct store *store)
{
    if (!store_is_shared(store))
        return;
    store->takes_its_time = true;
    DATABASE_DO(store, "SET LOCAL lock_timeout = 0", "");
}

void store_sign(struct store *writer, struct receipt *receipt)
{
    if (!store_is_shared(writer))
        return;
    int64_t transaction = database_number(
        writer, database_query(writer,
                               "INSERT INTO receipts VALUES (" THIS_PROCESS ", ?, "
                               "pg_current_xact_id()::text::bigint, unix_time()) "
                               "ON CONFLICT (process, series) DO UPDATE SET "
                               "transaction = excluded.transaction, signed = excluded.signed "
                               "RETURNING transaction",
                               "s", receipt->series));
    /* Else an earlier try may still be in doubt. */
    if (!writer->has_failed)
        receipt->transaction = transaction;
}

/* After a crash its number may not have been given out yet, and asking would be an error. */
static bool is_in_progress(struct store *writer, int64_t transaction)
{
    return database_number(writer,
                           database_query(writer,
                                          "SELECT CASE WHEN ?1::text::xid8 < pg_current_xact_id() "
                                          "THEN pg_xact_status(?1::text::xid8) = 'in progress' END",
                                          "I", transaction));
}

/* Its session has not noticed that nobody is listening. */
static void end_session_of(struct store *writer, int64_t transaction)
{
    database_number(writer,
                    database_query(writer,
                                   "SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity "
                                   "WHERE backend_xid = xid(?::text::xid8) "
                                   "AND application_name = " THIS_PROCESS,
                                   "I", transaction));
}

bool store_honours(struct store *writer, const struct receipt *receipt)
{
    if (receipt->transaction == 0)
        return false;
    if (is_in_progress(writer, receipt->transaction))
        end_session_of(writer, receipt->transaction);
    if (is_in_progress(writer, receipt->transaction)) {
        fail(&writer->failure, ERROR_UNAVAILABLE, "the database has not finished a commit");
        writer->has_failed = writer->is_away = true;
    }
    /* The status alone could be that of another transaction, which got its number after a crash. */
    return database_number(writer,
                           database_query(writer,
                                          "SELECT 1 FROM receipts WHERE process = " THIS_PROCESS
                                          " AND series = ? AND transaction = ?",
                                          "sI", receipt->series, receipt->transaction));
}

bool store_has_committed(struct store *writer, const struct receipt *receipt)
{
    if (!store_is_away(writer) || receipt->transaction == 0)
        return false;
    store_begin(writer);
    bool is_honoured = store_honours(writer, receipt);
    store_commit(writer, &(struct error){0});
    writer->is_away = !is_honoured;
    return is_honoured;
}

void store_forget_old_receipts(struct store *writer)
{
    DATABASE_DO(writer, "DELETE FROM receipts WHERE signed < unix_time() - 30 * 24 * 60 * 60", "");
}

char *store_read_secret(struct store *store, const char *name)
{
    struct row *row = database_query(store, "SELECT value FROM secrets WHERE name = ?", "s", name);
    char *secret = database_row(store, row) ? must(strdup(database_text(row, 0))) : NULL;
    database_finish(row);
    return secret;
}

void store_put_secret(struct store *writer, const char *name, const char *value)
{
    DATABASE_DO(writer,
                "INSERT INTO secrets VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = ?2",
                "ss", name, value);
}

char *store_agree_on_secret(struct store *writer, const char *name, const char *offer)
{
    DATABASE_DO(writer, "INSERT INTO secrets VALUES (?, ?) ON CONFLICT DO NOTHING", "ss", name,
                offer);
    return store_read_secret(writer, name);
}
