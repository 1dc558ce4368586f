#include "server/storage/sqlite/store.h"

#include "base/memory.h"
#include "server/storage/sqlite/database.h"
#include "server/storage/sqlite/schema.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    BUSY_MS = 2000, /* for a host who is looking at the tables with another program */
};

static struct store *connect_to(const char *path, int flags, struct error *error)
{
    struct store *store = allocate(sizeof *store);
    if (sqlite3_open_v2(path, &store->database, flags, NULL) == SQLITE_OK) {
        sqlite3_busy_timeout(store->database, BUSY_MS);
        return store;
    }
    fail(error, ERROR_UNAVAILABLE, "%s", sqlite3_errmsg(store->database));
    store_close(store);
    return NULL;
}

void store_close(struct store *store)
{
    if (!store)
        return;
    for (size_t i = 0; i < COUNT_OF(store->prepared); i++)
        sqlite3_finalize(store->prepared[i].statement);
    sqlite3_close(store->database);
    free(store);
}

static int64_t ask(struct store *store, const char *question)
{
    return database_number(store, database_query(store, question, ""));
}

static bool judge(struct store *store, struct error *error)
{
    int64_t application = ask(store, "PRAGMA application_id");
    int64_t version = ask(store, "PRAGMA user_version");
    bool is_blank = ask(store, "SELECT count(*) FROM sqlite_master") == 0 && version == 0;
    if (!store->has_failed && !is_blank && (application != APPLICATION_ID || version < 1))
        return fail(error, ERROR_UNAVAILABLE, "it belongs to another program");
    if (version > schema_version)
        return fail(error, ERROR_UNAVAILABLE,
                    "it is from a newer mazed (schema %d; this one knows %d): upgrade mazed",
                    (int)version, schema_version);
    if (ask(store, "SELECT quick_check = 'ok' FROM pragma_quick_check(1)") == 1)
        return true;
    /* A full disk or a lack of permission is no reason to give up a database. */
    int status = sqlite3_errcode(store->database);
    if (store->has_failed && status != SQLITE_CORRUPT && status != SQLITE_NOTADB)
        return fail(error, ERROR_UNAVAILABLE, "%s", store->failure.message);
    return fail(error, ERROR_UNAVAILABLE, "it is damaged (%s): restore a backup, or move it away",
                store->has_failed ? store->failure.message : "its pages do not add up");
}

/* Without a log the file is all that there is, and can be read as immutable. Else SQLite would
 * leave a log beside it, and balk at the journal of a server that was killed while making it. */
static char *inspection_uri(const char *path)
{
    char *log = must(sqlite3_mprintf("%s-wal", path));
    sqlite3_str *uri = sqlite3_str_new(NULL);
    sqlite3_str_appendall(uri, "file:");
    for (const char *byte = path; *byte; byte++)
        sqlite3_str_appendf(uri, "%%%02X", (unsigned char)*byte);
    sqlite3_str_appendall(uri, access(log, F_OK) == 0 ? "" : "?immutable=1");
    sqlite3_free(log);
    return must(sqlite3_str_finish(uri));
}

/* Read-only, since even opening and closing a database can write to it. */
static bool inspect(const char *path, struct error *error)
{
    char *uri = inspection_uri(path);
    struct store *store = connect_to(uri, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, error);
    sqlite3_free(uri);
    bool is_sound = store && judge(store, error);
    store_close(store);
    return is_sound;
}

struct store *store_open(const char *path, struct error *error)
{
    if (path && access(path, F_OK) == 0 && !inspect(path, error))
        return NULL;
    struct store *store =
        connect_to(path ? path : ":memory:", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    if (!store)
        return NULL;
    store->is_in_memory = !path;
    /* Anything less than FULL survives a killed process, but not a power cut. */
    database_script(store, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    *error = store->failure;
    if (!store->has_failed && database_migrate(store, schema_steps, schema_version, error))
        return store;
    store_close(store);
    return NULL;
}

bool store_backup(struct store *store, const char *path, struct error *error)
{
    struct store *copy = connect_to(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    if (!copy)
        return false;
    sqlite3_backup *backup = sqlite3_backup_init(copy->database, "main", store->database, "main");
    int status = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy->database);
    sqlite3_backup_finish(backup);
    store_close(copy);
    return status == SQLITE_DONE || fail(error, ERROR_UNAVAILABLE, "%s", sqlite3_errstr(status));
}
