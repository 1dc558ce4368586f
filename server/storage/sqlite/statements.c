/* The statements of sql/database.h, as SQLite runs them. */
#include "base/buffer.h"
#include "server/storage/sqlite/database.h"

#include <errno.h>

static void prepare(struct row *row)
{
    sqlite3_stmt *statement = NULL;
    errno = 0;
    if (sqlite3_prepare_v2(row->store->database, row->text, -1, &statement, NULL) != SQLITE_OK)
        database_note_failure(row->store);
    row->statement = statement;
}

static void bind(sqlite3_stmt *statement, int place, const struct argument *argument)
{
    if (argument->type == 's')
        sqlite3_bind_text(statement, place, argument->text, -1, SQLITE_STATIC);
    else if (argument->type == 'f')
        sqlite3_bind_double(statement, place, argument->real);
    else if (argument->type == 'b')
        sqlite3_bind_blob64(statement, place, argument->blob.bytes, argument->blob.size,
                            SQLITE_STATIC);
    else
        sqlite3_bind_int64(statement, place, argument->number);
}

static void start(struct row *row, const struct argument *arguments, int count)
{
    if (!row->statement)
        prepare(row);
    for (int i = 0; row->statement && i < count; i++)
        bind(row->statement, i + 1, &arguments[i]);
}

static void start_scan(struct row *row)
{
    sqlite3_finalize(row->statement);
    prepare(row);
}

static void finish(struct row *row)
{
    sqlite3_reset(row->statement);
}

static bool step(struct row *row)
{
    errno = 0;
    int status = sqlite3_step(row->statement);
    if (status == SQLITE_ROW)
        return true;
    if (status != SQLITE_DONE)
        database_note_failure(row->store);
    finish(row);
    return false;
}

static void script(struct store *store, const char *text)
{
    errno = 0;
    if (sqlite3_exec(store->database, text, NULL, NULL, NULL) != SQLITE_OK)
        database_note_failure(store);
}

static struct argument argument_of(struct row *row, int column)
{
    switch (database_type(row, column)) {
    case COLUMN_INT:
        return (struct argument){.type = 'I', .number = database_int(row, column)};
    case COLUMN_REAL:
        return (struct argument){.type = 'f', .real = database_real(row, column)};
    default:
        return (struct argument){.type = 's', .text = database_text_or_null(row, column)};
    }
}

static void load(struct store *store, const char *table, const char *columns, struct row *rows)
{
    struct buffer text = {0};
    buffer_printf(&text, "INSERT INTO %s (%s) VALUES (?", table, columns);
    for (const char *each = columns; *each; each++)
        buffer_add_text(&text, *each == ',' ? ", ?" : "");
    buffer_add_byte(&text, ')');
    struct row *insert = database_scan(store, buffer_text(&text));
    while (!store->has_failed && database_row(rows->store, rows)) {
        for (int i = 0; i < database_columns(rows); i++) {
            struct argument argument = argument_of(rows, i);
            bind(insert->statement, i + 1, &argument);
        }
        step(insert);
    }
    buffer_clear(&text);
}

static int columns(struct row *row)
{
    return sqlite3_column_count(row->statement);
}

static const char *column_name(struct row *row, int column)
{
    return sqlite3_column_name(row->statement, column);
}

static enum column_type type(struct row *row, int column)
{
    switch (sqlite3_column_type(row->statement, column)) {
    case SQLITE_NULL:
        return COLUMN_NULL;
    case SQLITE_INTEGER:
        return COLUMN_INT;
    case SQLITE_FLOAT:
        return COLUMN_REAL;
    default:
        return COLUMN_TEXT;
    }
}

static int64_t number(struct row *row, int column)
{
    return sqlite3_column_int64(row->statement, column);
}

static double real(struct row *row, int column)
{
    return sqlite3_column_double(row->statement, column);
}

static const char *text(struct row *row, int column)
{
    return (const char *)sqlite3_column_text(row->statement, column);
}

static struct blob blob(struct row *row, int column)
{
    const void *bytes = sqlite3_column_blob(row->statement, column);
    return (struct blob){bytes, (size_t)sqlite3_column_bytes(row->statement, column)};
}

const struct statement_calls sqlite_statements = {
    .start = start,
    .start_scan = start_scan,
    .step = step,
    .finish = finish,
    .script = script,
    .load = load,
    .columns = columns,
    .column_name = column_name,
    .type = type,
    .number = number,
    .real = real,
    .text = text,
    .blob = blob,
};
