/* Making a connection, waiting for it, and giving it up. */
#include "server/storage/postgresql/libpq/state.h"

#include <ctype.h>
#include <poll.h>
#include <string.h>
#include <time.h>

/* How long the server may be silent. TCP does not notice one that is frozen. */
enum {
    PATIENCE_MS = 10 * 1000,
    SHORT_PATIENCE_MS = 3 * 1000,
    LONG_PATIENCE_MS = 10 * 60 * 1000,
};

/* The statements are worded for a planner that follows indexes in nested loops, as SQLite's does,
 * and a plan that is made while a table is small must do when it is large. */
static const char settings[] =
    "SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;"
    "SET jit = off; SET extra_float_digits = 1; SET client_min_messages = error;"
    "SET tcp_keepalives_idle = 2; SET tcp_keepalives_interval = 1; SET tcp_user_timeout = 5000;"
    "SELECT set_config('synchronous_commit', 'on', false)"
    "    WHERE current_setting('synchronous_commit') = 'off';";

/* A node that freezes in a transaction must not keep its locks from the others. */
#define LETS_GO "SET idle_in_transaction_session_timeout = '3s';"

static const char *const settings_by_purpose[] = {
    [FOR_WRITING] = LETS_GO "SET default_transaction_isolation = 'read committed';"
                            "SET lock_timeout = '8s'",
    [FOR_READING] = "SET default_transaction_isolation = 'repeatable read';"
                    "SET default_transaction_read_only = on",
    [FOR_LISTENING] = LETS_GO "SET default_transaction_isolation = 'read committed';"
                              "SET statement_timeout = '2s'; LISTEN mazed",
};

bool connection_check_url(const struct postgresql *self, struct error *error)
{
    const char *url = self->url;
    const char *rest = strstr(url, "://");
    const char *at = strrchr(url, '@');
    char *complaint = NULL; /* which quotes it */
    PQconninfoOption *options = self->pq.conninfoParse(url, &complaint);
    bool is_clear = options && rest && (!at || at == strpbrk(rest + strlen("://"), "@/"));
    self->pq.conninfoFree(options);
    self->pq.freemem(complaint);
    return is_clear || fail(error, ERROR_UNAVAILABLE,
                            "its URL is not like postgresql://USER:PASSWORD@HOST:PORT/NAME. Inside "
                            "a part, write @ as %%40, / as %%2F, & as %%26 and %% as %%25");
}

static moment now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * SECOND + time.tv_nsec / 1000;
}

/* libpq's further lines are guesses at the cause. */
static void note_failure(struct store *store, const char *message, bool is_away)
{
    if (store->has_failed)
        return;
    int length = (int)strcspn(message, "\n");
    while (length > 0 &&
           (message[length - 1] == '.' || isspace((unsigned char)message[length - 1])))
        length--;
    fail(&store->failure, ERROR_UNAVAILABLE, "%.*s", length, message);
    store->has_failed = true;
    store->is_away = is_away;
}

void connection_drop(struct store *store)
{
    struct postgresql *self = store->postgresql;
    self->pq.finish(self->connection);
    self->connection = NULL;
    statements_forget(self);
}

void connection_lose(struct store *store)
{
    note_failure(store, pq_of(store)->errorMessage(store->postgresql->connection), true);
    connection_drop(store);
}

static void ignore_notice(void *context, const char *message)
{
    (void)context;
    (void)message;
}

static PGconn *dial(const struct postgresql *self)
{
    /* The URL wins over what is before it. */
    const char *const settings_in_order[][2] = {
        {"connect_timeout", "2"},
        {"keepalives_idle", "2"},
        {"keepalives_interval", "1"},
        {"tcp_user_timeout", "5000"},
        {"target_session_attrs", "read-write"},
        {"dbname", self->url},
        {"application_name", self->application},
        {"client_encoding", "UTF8"},
    };
    const char *keys[COUNT_OF(settings_in_order) + 1] = {0};
    const char *values[COUNT_OF(keys)] = {0};
    for (size_t i = 0; i < COUNT_OF(settings_in_order); i++) {
        keys[i] = settings_in_order[i][0];
        values[i] = settings_in_order[i][1];
    }
    return must(self->pq.connectdbParams(keys, values, true));
}

void connection_make(struct store *store)
{
    struct postgresql *self = store->postgresql;
    moment start = now();
    if (start < self->rests_until) {
        note_failure(store, self->refusal.message, true);
        return;
    }
    self->connection = dial(self);
    if (self->pq.status(self->connection) != CONNECTION_OK ||
        self->pq.setnonblocking(self->connection, 1) != 0)
        connection_lose(store);
    else
        self->pq.setNoticeProcessor(self->connection, ignore_notice, NULL);
    database_script(store, settings);
    database_script(store, settings_by_purpose[self->purpose]);
    if (!store->has_failed)
        return;
    connection_drop(store);
    store->is_away = true;
    /* Else all that have queued up meanwhile would wait as long, one after the other. */
    self->refusal = store->failure;
    if (now() - start > SECOND)
        self->rests_until = now() + SECOND / 4;
}

static int patience_of(const struct store *store)
{
    if (store->takes_its_time)
        return LONG_PATIENCE_MS;
    const struct postgresql *self = store->postgresql;
    return self->is_beginning || self->purpose == FOR_LISTENING ? SHORT_PATIENCE_MS : PATIENCE_MS;
}

/* It reads while it waits to write, too, since the server may be waiting to write as well. */
static bool await(struct store *store, short events)
{
    PGconn *connection = store->postgresql->connection;
    struct pollfd socket = {.fd = pq_of(store)->socket(connection), .events = events};
    int ready = socket.fd < 0 ? 1 : poll(&socket, 1, patience_of(store));
    if (ready == 0)
        note_failure(store, "the database does not answer", true);
    else if (pq_of(store)->consumeInput(connection))
        return true;
    connection_lose(store);
    return false;
}

bool connection_flush(struct store *store)
{
    while (store->postgresql->connection) {
        int status = pq_of(store)->flush(store->postgresql->connection);
        if (status == 0)
            return true;
        if (status < 0)
            connection_lose(store);
        else
            await(store, POLLIN | POLLOUT);
    }
    return false;
}

/* Whether it is no fault of the statement's: a lost connection, a shutdown, a timeout, a conflict,
 * or a primary that has become a standby. */
static bool will_pass(const char *state)
{
    static const char *const starts[] = {"08", "57", "55P03", "25P03", "40", "25006"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncmp(state, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

PGresult *connection_result(struct store *store)
{
    struct postgresql *self = store->postgresql;
    while (self->connection && self->pq.isBusy(self->connection))
        await(store, POLLIN);
    PGresult *result = self->connection ? self->pq.getResult(self->connection) : NULL;
    if (!result || self->pq.resultStatus(result) != PGRES_FATAL_ERROR)
        return result;
    const char *state = self->pq.resultErrorField(result, PG_DIAG_SQLSTATE);
    const char *message = self->pq.resultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    bool is_away = !state || will_pass(state);
    note_failure(store, message ? message : self->pq.resultErrorMessage(result), is_away);
    if (is_away)
        connection_drop(store);
    return result;
}

void connection_skip_results(struct store *store)
{
    for (PGresult *result = connection_result(store); result; result = connection_result(store))
        pq_of(store)->clear(result);
}
