/* Stores and their transactions. */
#include "server/storage/postgresql/store.h"

#include "base/secrets.h"
#include "server/storage/postgresql/libpq/state.h"

#include <stdlib.h>
#include <string.h>

static void close_store(struct store *store)
{
    connection_drop(store);
    statements_release(store->postgresql);
    free(store->postgresql->url);
    free(store->postgresql);
    free(store);
}

static struct store *open_store(const struct driver *driver, const char *url,
                                const char *application, enum purpose purpose, struct error *error)
{
    struct libpq pq;
    if (!libpq_load(&pq, error))
        return NULL;
    struct store *store = allocate(sizeof *store);
    struct postgresql *self = store->postgresql = allocate(sizeof *self);
    self->pq = pq;
    store->driver = driver;
    store->is_reader = purpose == FOR_READING;
    self->url = must(strdup(url));
    self->purpose = purpose;
    snprintf(self->application, sizeof self->application, "%s", application);
    store->has_failed = !connection_check_url(self, &store->failure);
    if (!store->has_failed)
        connection_make(store);
    if (!store->has_failed)
        return store;
    *error = store->failure;
    close_store(store);
    return NULL;
}

static struct store *open_beside(struct store *writer, enum purpose purpose, struct error *error)
{
    const struct postgresql *first = writer->postgresql;
    return open_store(writer->driver, first->url, first->application, purpose, error);
}

static struct store *open_reader(struct store *writer, struct error *error)
{
    return open_beside(writer, FOR_READING, error);
}

static struct store *open_listener(struct store *writer, struct error *error)
{
    return open_beside(writer, FOR_LISTENING, error);
}

static void begin(struct store *store)
{
    struct postgresql *self = store->postgresql;
    store->takes_its_time = false;
    self->is_beginning = true;
    /* Only using it shows whether the server has been restarted since. */
    if (self->connection)
        database_script(store, "BEGIN");
    if (!self->connection) {
        store->has_failed = store->is_away = false;
        connection_make(store);
        database_script(store, "BEGIN");
    }
    self->is_beginning = false;
}

static void roll_back(struct store *store)
{
    struct error failure = store->failure;
    bool is_away = store->is_away;
    statements_settle(store);
    store->has_failed = !store->postgresql->connection;
    database_script(store, "ROLLBACK");
    store->has_failed = true;
    store->is_away = is_away;
    store->failure = failure;
}

static bool commit(struct store *store, struct error *error)
{
    DATABASE_DO(store, "COMMIT", "");
    statements_settle(store);
    if (!store->has_failed)
        return true;
    roll_back(store);
    *error = store->failure;
    return false;
}

static int socket_of(const struct store *store)
{
    return pq_of(store)->socket(store->postgresql->connection);
}

static bool forget_notifications(struct store *store)
{
    PGconn *connection = store->postgresql->connection;
    if (!connection)
        return false;
    bool is_well = pq_of(store)->consumeInput(connection);
    bool has_any = false;
    for (PGnotify *each = pq_of(store)->notifies(connection); each;
         each = pq_of(store)->notifies(connection)) {
        has_any = true;
        pq_of(store)->freemem(each);
    }
    if (!is_well)
        connection_lose(store);
    return has_any;
}

struct store *postgresql_connect(const char *url, struct error *error)
{
    static const struct driver driver = {
        .is_shared = true,
        .open_reader = open_reader,
        .close = close_store,
        .begin = begin,
        .commit = commit,
        .open_listener = open_listener,
        .socket = socket_of,
        .forget_notifications = forget_notifications,
        .statements = &postgresql_statements,
    };
    char token[TOKEN_SIZE];
    char application[32];
    secret_token(token);
    snprintf(application, sizeof application, APPLICATION_PREFIX "%.16s", token);
    return open_store(&driver, url, application, FOR_WRITING, error);
}
