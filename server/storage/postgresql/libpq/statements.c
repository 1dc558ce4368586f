/* The statements of sql/database.h, in a pipeline: each is sent at once, and answers are waited for
 * only when a row is wanted. */
#include "server/storage/postgresql/libpq/state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    UNANSWERED_MOST_BYTES = 1024 * 1024
};

static void clear_answer(const struct postgresql *self, struct statement *statement)
{
    self->pq.clear(statement->result);
    self->pq.freemem(statement->blob);
    statement->result = NULL;
    statement->blob = NULL;
    statement->place = -1;
}

/* Answers stay, since a row of one may be in use. */
void statements_forget(struct postgresql *self)
{
    for (size_t i = 0; i < COUNT_OF(self->statements); i++)
        self->statements[i].is_prepared = false;
    self->unanswered_count = 0;
    self->unanswered_bytes = 0;
}

void statements_release(struct postgresql *self)
{
    for (size_t i = 0; i < COUNT_OF(self->statements); i++)
        clear_answer(self, &self->statements[i]);
    clear_answer(self, &self->scan);
}

static void take_answer(struct store *store, struct request_sent request)
{
    PGresult *result = connection_result(store);
    if (request.is_preparation) {
        request.statement->is_prepared = pq_of(store)->resultStatus(result) == PGRES_COMMAND_OK;
        pq_of(store)->clear(result);
    } else {
        clear_answer(store->postgresql, request.statement);
        request.statement->result = result;
    }
    connection_skip_results(store);
}

void statements_settle(struct store *store)
{
    struct postgresql *self = store->postgresql;
    if (self->unanswered_count == 0)
        return;
    if (!self->pq.pipelineSync(self->connection))
        connection_lose(store);
    connection_flush(store);
    for (int i = 0; i < self->unanswered_count; i++)
        take_answer(store, self->unanswered[i]);
    self->unanswered_count = 0;
    self->unanswered_bytes = 0;
    self->pq.clear(connection_result(store)); /* that of the sync */
    if (self->connection && !self->pq.exitPipelineMode(self->connection))
        connection_lose(store);
}

/* As in SQLite, a bare ? is the one after the highest so far. */
static void number_marks(const char *text, struct buffer *out)
{
    long highest = 0;
    bool is_quoted = false;
    while (*text) {
        is_quoted ^= *text == '\'';
        if (is_quoted || *text != '?') {
            buffer_add_byte(out, *text++);
            continue;
        }
        size_t digits = strspn(++text, "0123456789");
        long number = digits > 0 ? strtol(text, NULL, 10) : highest + 1;
        highest = number > highest ? number : highest;
        buffer_printf(out, "$%ld", number);
        text += digits;
    }
}

static bool note_sent(struct postgresql *self, struct request_sent request)
{
    self->unanswered[self->unanswered_count++] = request;
    return true;
}

static bool send_preparation(struct row *row, const char *name, const struct argument *arguments,
                             int count)
{
    struct postgresql *self = row->store->postgresql;
    struct statement *statement = row->statement;
    Oid types[ARGUMENTS_MOST];
    for (int i = 0; i < count; i++)
        types[i] = value_type(&arguments[i]);
    struct buffer text = {0};
    number_marks(row->text, &text);
    statement->is_prepared =
        self->pq.sendPrepare(self->connection, name, buffer_text(&text), count, types);
    buffer_clear(&text);
    return statement->is_prepared && note_sent(self, (struct request_sent){statement, true});
}

static bool send_values(struct row *row, const char *name, const struct argument *arguments,
                        int count)
{
    struct postgresql *self = row->store->postgresql;
    char numbers[ARGUMENTS_MOST][32];
    const char *values[ARGUMENTS_MOST];
    int sizes[ARGUMENTS_MOST];
    int is_binary[ARGUMENTS_MOST];
    for (int i = 0; i < count; i++) {
        const struct argument *each = &arguments[i];
        values[i] = numbers[i];
        is_binary[i] = each->type == 'b';
        if (each->type == 's')
            values[i] = each->text;
        else if (each->type == 'b')
            values[i] = each->blob.bytes;
        else if (each->type == 'f')
            value_spell_real(each->real, numbers[i]);
        else
            snprintf(numbers[i], sizeof numbers[i], "%" PRId64, each->number);
        sizes[i] = (int)(is_binary[i] ? each->blob.size : values[i] ? strlen(values[i]) : 0);
        self->unanswered_bytes += (size_t)sizes[i];
    }
    return self->pq.sendQueryPrepared(self->connection, name, count, values, sizes, is_binary, 0) &&
           note_sent(self, (struct request_sent){row->statement, false});
}

static void start(struct row *row, const struct argument *arguments, int count)
{
    struct store *store = row->store;
    struct postgresql *self = store->postgresql;
    if (self->unanswered_count + 2 > UNANSWERED_MOST ||
        self->unanswered_bytes > UNANSWERED_MOST_BYTES)
        statements_settle(store);
    if (store->is_wanted && !store->is_wanted(store->context))
        store_fail(store, &(struct error){ERROR_UNAVAILABLE, .message = "It was called off."});
    if (store->has_failed)
        return;

    int slot = (int)(row - store->prepared);
    struct statement *statement = row->statement = &self->statements[slot];
    char name[16];
    snprintf(name, sizeof name, "s%d", slot);
    clear_answer(row->store->postgresql, statement);
    if (!self->connection || !self->pq.enterPipelineMode(self->connection) ||
        !(statement->is_prepared || send_preparation(row, name, arguments, count)) ||
        !send_values(row, name, arguments, count))
        connection_lose(store);
}

bool statements_send_alone(struct store *store, const char *text)
{
    statements_settle(store);
    if (store->has_failed)
        return false;
    if (!pq_of(store)->sendQuery(store->postgresql->connection, text))
        connection_lose(store);
    return connection_flush(store);
}

static void script(struct store *store, const char *text)
{
    if (statements_send_alone(store, text))
        connection_skip_results(store);
}

static void start_scan(struct row *row)
{
    row->statement = &row->store->postgresql->scan;
    if (statements_send_alone(row->store, row->text))
        pq_of(row->store)->setSingleRowMode(row->store->postgresql->connection);
}

static void finish(struct row *row)
{
    if (row == &row->store->scan)
        connection_skip_results(row->store);
    clear_answer(row->store->postgresql, row->statement);
}

static bool step(struct row *row)
{
    struct statement *statement = row->statement;
    bool is_scan = row == &row->store->scan;
    if (is_scan) {
        clear_answer(row->store->postgresql, statement);
        statement->result = connection_result(row->store);
    } else if (!statement->result) {
        statements_settle(row->store);
    }
    if (++statement->place < pq_of(row->store)->ntuples(statement->result))
        return true;
    if (is_scan)
        finish(row);
    return false;
}

const struct statement_calls postgresql_statements = {
    .start = start,
    .start_scan = start_scan,
    .step = step,
    .finish = finish,
    .runs_when_started = true,
    .script = script,
    .load = postgresql_load,
    .columns = value_count,
    .column_name = value_name,
    .type = value_kind,
    .number = value_number,
    .real = value_real,
    .text = value_text,
    .blob = value_blob,
};
