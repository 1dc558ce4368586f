#include "server/storage/copying.h"
#include "server/storage/migration/state.h"
#include "server/storage/postgresql/store.h"
#include "server/storage/sql/database.h"
#include "server/storage/sql/sharing.h"

#include <errno.h>
#include <string.h>
#include <sys/file.h>

enum {
    LOOKS_FOR_NODES = 10
};

bool migration_file_failure(const char *path, struct error *error)
{
    return fail(error, ERROR_UNAVAILABLE, "%s: %s", path, strerror(errno));
}

FILE *migration_lock_folder(struct migration *migration)
{
    FILE *lock = fopen(migration->folder, "re");
    if (!lock) {
        migration_file_failure(migration->folder, &migration->error);
        return NULL;
    }
    /* A network file system may have no such locks. */
    if (flock(fileno(lock), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return lock;
    fclose(lock);
    fail(&migration->error, ERROR_UNAVAILABLE, "a server is using %s: stop it first",
         migration->folder);
    return NULL;
}

/* The sessions of one that has just stopped take a moment to end. */
static bool has_nodes(struct store *store)
{
    for (int look = 0; look < LOOKS_FOR_NODES; look++) {
        if (!database_number(
                store, database_query(store,
                                      "SELECT count(*) FROM pg_stat_activity "
                                      "WHERE datname = current_database() "
                                      "AND application_name LIKE '" APPLICATION_PREFIX "%' "
                                      "AND application_name != current_setting('application_name')",
                                      "")))
            return false;
        database_script(store, "SELECT pg_sleep(0.05), pg_stat_clear_snapshot()");
    }
    return true;
}

struct store *migration_open_database(struct migration *migration, int *version)
{
    struct error cause;
    struct store *store = postgresql_connect(migration->url, &cause);
    if (store) {
        store_begin(store);
        database_script(store, "SET LOCAL idle_in_transaction_session_timeout = 0");
        store_take_time(store);
        store_lock_schema(store);
        if (has_nodes(store))
            store_fail(store, &(struct error){.message = "a server is using it: stop that first"});
        *version = postgresql_upgrade(store);
        store_lock(store);
        if (!store_has_failed(store, &cause))
            return store;
    }
    store_close(store);
    fail(&migration->error, ERROR_UNAVAILABLE, "cannot use the database: %s", cause.message);
    return NULL;
}

void migration_copy_tables(struct migration *migration, struct store *from, struct store *to)
{
    store_copy_tables(from, to, true);
    migration->accounts =
        database_number(to, database_query(to, "SELECT count(*) FROM accounts", ""));
    migration->rounds = database_number(to, database_query(to, "SELECT count(*) FROM rounds", ""));
}
