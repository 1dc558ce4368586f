/* libpq, for the files of this folder alone. */
#ifndef STORAGE_POSTGRESQL_LIBPQ_STATE_H
#define STORAGE_POSTGRESQL_LIBPQ_STATE_H

#include "base/buffer.h"
#include "base/memory.h"
#include "base/timers.h"
#include "server/storage/postgresql/libpq/library.h"
#include "server/storage/sql/driver.h"

enum {
    UNANSWERED_MOST = 1024
};

enum purpose {
    FOR_WRITING,
    FOR_READING,
    FOR_LISTENING,
};

/* That of a struct row. */
struct statement {
    bool is_prepared; /* on this connection, or about to be */
    PGresult *result; /* NULL until it is answered */
    int place;        /* in it */
    char real[32];
    unsigned char *blob;
};

struct postgresql {
    struct libpq pq;
    char *url;
    char application[32];
    enum purpose purpose;
    PGconn *connection; /* NULL while there is none */
    bool is_beginning;  /* a transaction, which takes the server no time */
    moment rests_until; /* after an attempt that took long to fail */
    struct error refusal;

    struct statement statements[STATEMENTS_MOST], scan;
    /* The pipeline. */
    struct request_sent {
        struct statement *statement;
        bool is_preparation;
    } unanswered[UNANSWERED_MOST];
    int unanswered_count;
    size_t unanswered_bytes;
};

static inline const struct libpq *pq_of(const struct store *store)
{
    return &store->postgresql->pq;
}

/* connection.c */

/* Refuses one that libpq would misread, and so show a part of its password. */
bool connection_check_url(const struct postgresql *self, struct error *error);
void connection_make(struct store *store); /* or fails the store, as away */
void connection_drop(struct store *store);
/* Drops it, and fails the store as away, with what libpq last said. */
void connection_lose(struct store *store);
/* Sends all that libpq has queued. False if the connection is lost. */
bool connection_flush(struct store *store);
/* The next result, for the caller to clear; NULL at the end of a statement's, or if the connection
 * is lost. One that tells of an error fails the store. */
PGresult *connection_result(struct store *store);
/* Passes over those that are left. */
void connection_skip_results(struct store *store);

/* statements.c */

extern const struct statement_calls postgresql_statements;
/* Waits for the answers to all that was started. */
void statements_settle(struct store *store);
/* Outside the pipeline, and so with results for the caller to take. False if it has failed. */
bool statements_send_alone(struct store *store, const char *text);
void statements_forget(struct postgresql *self); /* with their connection */
void statements_release(struct postgresql *self);

/* loading.c */
void postgresql_load(struct store *store, const char *table, const char *columns, struct row *rows);

/* values.c */

Oid value_type(const struct argument *argument);
/* The shortest that is read as the same number. */
void value_spell_real(double real, char text[32]);
int value_count(struct row *row);
const char *value_name(struct row *row, int column);
enum column_type value_kind(struct row *row, int column);
int64_t value_number(struct row *row, int column);
double value_real(struct row *row, int column);
const char *value_text(struct row *row, int column);
struct blob value_blob(struct row *row, int column);

#endif
