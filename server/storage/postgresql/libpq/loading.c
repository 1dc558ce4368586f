/* Many rows at once, by COPY. */
#include "server/storage/postgresql/libpq/state.h"

#include <string.h>

enum {
    PIECE_BYTES = 64 * 1024
};

static void add_escaped(struct buffer *out, const char *text)
{
    while (*text) {
        size_t plain = strcspn(text, "\\\t\n\r");
        buffer_add(out, text, plain);
        text += plain;
        if (*text)
            buffer_printf(out, "\\%03o", *text++);
    }
}

static void add_value(struct buffer *out, struct row *row, int column)
{
    enum column_type type = database_type(row, column);
    char real[32];
    if (type == COLUMN_NULL) {
        buffer_add_text(out, "\\N");
    } else if (type == COLUMN_REAL) {
        value_spell_real(database_real(row, column), real);
        buffer_add_text(out, real);
    } else {
        add_escaped(out, database_text(row, column));
    }
}

static void send_piece(struct store *store, struct buffer *piece)
{
    PGconn *connection = store->postgresql->connection;
    if (connection && pq_of(store)->putCopyData(connection, piece->bytes, (int)piece->length) != 1)
        connection_lose(store);
    connection_flush(store);
    buffer_clear(piece);
}

static bool begin_copy(struct store *store, const char *table, const char *columns)
{
    struct buffer text = {0};
    buffer_printf(&text, "COPY %s (%s) FROM STDIN", table, columns);
    bool is_sent = statements_send_alone(store, buffer_text(&text));
    buffer_clear(&text);
    pq_of(store)->clear(is_sent ? connection_result(store) : NULL);
    return !store->has_failed;
}

void postgresql_load(struct store *store, const char *table, const char *columns, struct row *rows)
{
    struct postgresql *self = store->postgresql;
    if (begin_copy(store, table, columns)) {
        struct buffer piece = {0};
        while (self->connection && database_row(rows->store, rows)) {
            for (int i = 0, count = database_columns(rows); i < count; i++) {
                add_value(&piece, rows, i);
                buffer_add_byte(&piece, i == count - 1 ? '\n' : '\t');
            }
            if (piece.length >= PIECE_BYTES)
                send_piece(store, &piece);
        }
        send_piece(store, &piece);
        if (self->connection && self->pq.putCopyEnd(self->connection, NULL) != 1)
            connection_lose(store);
        connection_flush(store);
    }
    connection_skip_results(store);
}
