#include "server/storage/sqlite/store.h"

#include "base/memory.h"
#include "server/storage/sqlite/file.h"
#include "server/storage/sqlite/schema.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BUSY_NAP_MS = 10,
    STEPS_BETWEEN_LOOKS = 1000, /* of SQLite's machine, at whether work is still wanted */
};

/* Anything less than FULL survives a killed process, but not a power cut. Debian's secure_delete
 * would write each page that the journal frees once more. */
static const char writer_settings[] = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                                      "PRAGMA secure_delete = FAST;"
                                      "PRAGMA journal_size_limit = 16777216;";
/* Once it has read, a connection has all its files open, whatever becomes of their names. */
static const char first_read[] = "SELECT count(*) FROM sqlite_master";

static int wait_for_lock(void *context, int naps)
{
    struct database_file *file = context;
    file->delay = "another program has locked the database";
    sqlite3_sleep(BUSY_NAP_MS);
    return naps < BUSY_MS / BUSY_NAP_MS;
}

static bool connect_writer(struct store *store, struct error *error)
{
    const struct store_place *place = &store->file->place;
    if (!database_connect(store, store->is_in_memory ? ":memory:" : place->path,
                          SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, place->is_remote, error))
        return false;
    sqlite3_busy_handler(store->database, wait_for_lock, store->file);
    database_script(store, writer_settings);
    return true;
}

bool file_reconnect(struct store *store, struct error *error)
{
    struct database_file *file = store->file;
    struct store fresh = {.file = file, .is_in_memory = store->is_in_memory};
    int rewrites = file->rewrites;
    if (!(store->is_reader
              ? database_connect_reader(&fresh, file->place.path, file->place.is_remote, error)
              : connect_writer(&fresh, error)))
        return false;
    database_script(&fresh, first_read);
    if (fresh.has_failed) {
        *error = fresh.failure;
        database_disconnect(&fresh);
        return false;
    }
    database_disconnect(store);
    store->driver = fresh.driver;
    store->database = fresh.database;
    store->rewrites = rewrites;
    store_work_while(store, store->is_wanted, store->context);
    if (!store->is_reader && !store->is_in_memory) {
        file_watch_log(store);
        file_note_opening(store);
    }
    return true;
}

static void store_free(struct store *store)
{
    database_disconnect(store);
    if (!store->is_reader) {
        free((char *)store->file->place.path);
        free(store->file);
    }
    free(store);
}

struct store *store_open(const struct store_place *place, struct error *error)
{
    if (place && access(place->path, F_OK) == 0 &&
        file_inspect(place->path, place->is_remote, error) != FILE_SOUND)
        return NULL;
    struct store *store = allocate(sizeof *store);
    store->is_in_memory = !place;
    store->file = allocate(sizeof *store->file);
    if (place) {
        store->file->place = *place;
        store->file->place.path = must(strdup(place->path));
    }
    if (!file_reconnect(store, error) ||
        !database_migrate(store, schema_steps, schema_version, error)) {
        store_free(store);
        return NULL;
    }
    file_checkpoint_if_due(store);
    return store;
}

static struct store *open_reader(struct store *writer, struct error *error)
{
    struct store *store = allocate(sizeof *store);
    store->file = writer->file;
    store->is_reader = true;
    if (file_reconnect(store, error))
        return store;
    store_free(store);
    return NULL;
}

static void close_store(struct store *store)
{
    /* Closing would move the log into the file, and remove whatever has the log's name. */
    if (!store->is_reader && !file_is_in_place(store, &(struct error){0}))
        database_leave_log(store);
    store_free(store);
}

/* Whether the store has the right file open, which may be a new one. */
static bool is_current(struct store *store, struct error *error)
{
    if (!store->is_reader)
        return file_is_in_place(store, error);
    return store->rewrites == store->file->rewrites || file_reconnect(store, error);
}

static void begin(struct store *store)
{
    struct error error;
    if (is_current(store, &error))
        database_begin(store);
    else
        store_fail(store, &error);
}

static bool commit(struct store *store, struct error *error)
{
    bool is_committed = database_commit(store, error);
    if (store->is_reader)
        return is_committed;
    store->file->delay = NULL;
    /* Again, since the file may have gone meanwhile. */
    if (!is_committed || !file_is_in_place(store, error))
        return false;
    file_checkpoint_if_due(store);
    return true;
}

static int is_called_off(void *context)
{
    const struct store *store = context;
    return !store->is_wanted(store->context);
}

static void heed_is_wanted(struct store *store)
{
    sqlite3_progress_handler(store->database, STEPS_BETWEEN_LOOKS,
                             store->is_wanted ? is_called_off : NULL, store);
}

const struct driver sqlite_driver = {
    .open_reader = open_reader,
    .close = close_store,
    .begin = begin,
    .commit = commit,
    .heed_is_wanted = heed_is_wanted,
    .statements = &sqlite_statements,
};
