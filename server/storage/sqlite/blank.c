/* A new database that is filled in one go, and thrown away if that fails. So it needs no log. */
#include "base/memory.h"
#include "server/storage/sqlite/database.h"
#include "server/storage/sqlite/schema.h"
#include "server/storage/sqlite/store.h"

#include <stdlib.h>

static void close_store(struct store *store)
{
    database_disconnect(store);
    free(store);
}

struct store *store_open_blank(const char *path, struct error *error)
{
    static const struct driver driver = {.close = close_store,
                                         .begin = database_begin,
                                         .commit = database_commit,
                                         .statements = &sqlite_statements};
    struct store *store = allocate(sizeof *store);
    bool is_open =
        database_connect(store, path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, false, error);
    store->driver = &driver;
    if (is_open)
        database_script(store, "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
    if (is_open && database_migrate(store, schema_steps, schema_version, error))
        return store;
    close_store(store);
    return NULL;
}
