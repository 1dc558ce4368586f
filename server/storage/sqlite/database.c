#include "server/storage/sqlite/database.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

/* SQLite's own words for these would not lead a host to the cause. */
static void describe_failure(sqlite3 *database, struct error *error)
{
    int problem = errno; /* sqlite3_system_errno is not set by a commit that fails */
    int status = sqlite3_errcode(database);
    if (status == SQLITE_BUSY)
        fail(error, ERROR_UNAVAILABLE, "another program has locked the database");
    else if ((status == SQLITE_IOERR || status == SQLITE_CANTOPEN) && problem != 0)
        fail(error, ERROR_UNAVAILABLE, "%s (%s)", sqlite3_errmsg(database), strerror(problem));
    else
        fail(error, ERROR_UNAVAILABLE, "%s", sqlite3_errmsg(database));
}

void database_note_failure(struct store *store)
{
    if (store->has_failed)
        return;
    store->has_failed = true;
    store->failure_status = sqlite3_errcode(store->database);
    describe_failure(store->database, &store->failure);
}

static void unix_time(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    (void)arguments;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    sqlite3_result_int64(call, now.tv_sec);
}

static void utc_text(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    time_t time = sqlite3_value_int64(arguments[0]);
    struct tm parts;
    char text[32];
    if (sqlite3_value_type(arguments[0]) != SQLITE_NULL && gmtime_r(&time, &parts) &&
        strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts) > 0)
        sqlite3_result_text(call, text, -1, SQLITE_TRANSIENT);
}

bool database_connect(struct store *store, const char *path, int flags, bool is_remote,
                      struct error *error)
{
    store->driver = &sqlite_driver;
    /* The index of a write-ahead log is shared memory, which a network cannot carry. unix-excl
     * locks out every other process instead, and keeps the index where this one's connections share
     * it. */
    if (sqlite3_open_v2(path, &store->database, flags, is_remote ? "unix-excl" : NULL) ==
        SQLITE_OK) {
        sqlite3_busy_timeout(store->database, BUSY_MS);
        sqlite3_create_function(store->database, "unix_time", 0, SQLITE_UTF8, NULL, unix_time, NULL,
                                NULL);
        sqlite3_create_function(store->database, "utc_text", 1, SQLITE_UTF8, NULL, utc_text, NULL,
                                NULL);
        return true;
    }
    describe_failure(store->database, error);
    database_disconnect(store);
    return false;
}

bool database_connect_reader(struct store *store, const char *path, bool is_remote,
                             struct error *error)
{
    /* Under unix-excl, a connection that cannot write would give up the lock of the process. */
    if (!database_connect(store, path, is_remote ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY,
                          is_remote, error))
        return false;
    database_leave_log(store);
    database_script(store, "PRAGMA query_only = ON");
    return true;
}

void database_leave_log(struct store *store)
{
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
}

void database_disconnect(struct store *store)
{
    for (size_t i = 0; i < COUNT_OF(store->prepared); i++)
        sqlite3_finalize(store->prepared[i].statement);
    memset(store->prepared, 0, sizeof store->prepared);
    sqlite3_finalize(store->scan.statement);
    store->scan.statement = NULL;
    sqlite3_close(store->database);
    store->database = NULL;
}

void database_begin(struct store *store)
{
    store->has_failed = false;
    DATABASE_DO(store, "BEGIN", "");
}

bool database_commit(struct store *store, struct error *error)
{
    DATABASE_DO(store, "COMMIT", "");
    if (!store->has_failed)
        return true;
    sqlite3_progress_handler(store->database, 0, NULL, NULL); /* this must not be called off */
    sqlite3_exec(store->database, "ROLLBACK", NULL, NULL, NULL);
    *error = store->failure;
    return false;
}

bool database_migrate(struct store *store, const char *const *steps, int count, struct error *error)
{
    database_begin(store);
    int64_t version = database_number(store, database_query(store, "PRAGMA user_version", ""));
    for (; version < count; version++) {
        char stamp[96];
        snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                 APPLICATION_ID, (int)version + 1);
        database_script(store, steps[version]);
        database_script(store, stamp);
    }
    return database_commit(store, error);
}
