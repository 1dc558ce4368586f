#include "server/storage/sql/database.h"

#include "server/storage/sql/driver.h"

#include <assert.h>
#include <stdarg.h>

static const struct statement_calls *calls_of(const struct row *row)
{
    return row->store->driver->statements;
}

static struct row *find_prepared(struct store *store, const char *text)
{
    struct row *row = store->prepared;
    while (row->text && row->text != text)
        row++;
    assert(row < store->prepared + STATEMENTS_MOST - 1);
    row->store = store;
    row->text = text;
    return row;
}

struct row *database_query(struct store *store, const char *text, const char *types, ...)
{
    if (store->has_failed)
        return NULL;
    struct argument arguments[ARGUMENTS_MOST];
    int count = 0;
    va_list given;
    va_start(given, types);
    for (; types[count]; count++) {
        assert(count < ARGUMENTS_MOST);
        struct argument *each = &arguments[count];
        each->type = types[count];
        if (each->type == 's')
            each->text = va_arg(given, const char *);
        else if (each->type == 'i')
            each->number = (int64_t)va_arg(given, int);
        else if (each->type == 'f')
            each->real = va_arg(given, double);
        else if (each->type == 'b')
            each->blob = *va_arg(given, const struct blob *);
        else
            each->number = va_arg(given, int64_t);
    }
    va_end(given);
    struct row *row = find_prepared(store, text);
    store->driver->statements->start(row, arguments, count);
    return store->has_failed ? NULL : row;
}

struct row *database_scan(struct store *store, const char *text)
{
    if (store->has_failed)
        return NULL;
    store->scan.store = store;
    store->scan.text = text;
    store->driver->statements->start_scan(&store->scan);
    return store->has_failed ? NULL : &store->scan;
}

bool database_row(struct store *store, struct row *row)
{
    return row && store->driver->statements->step(row);
}

void database_finish(struct row *row)
{
    if (row)
        calls_of(row)->finish(row);
}

void database_do(struct row *row)
{
    if (row && !calls_of(row)->runs_when_started && database_row(row->store, row))
        database_finish(row);
}

int64_t database_number(struct store *store, struct row *row)
{
    int64_t number = database_row(store, row) ? database_int(row, 0) : 0;
    database_finish(row);
    return number;
}

void database_script(struct store *store, const char *script)
{
    if (!store->has_failed)
        store->driver->statements->script(store, script);
}

void database_load(struct store *store, const char *table, const char *columns, struct row *rows)
{
    if (rows && !store->has_failed)
        store->driver->statements->load(store, table, columns, rows);
    database_finish(rows);
}

int database_columns(struct row *row)
{
    return row ? calls_of(row)->columns(row) : 0;
}

const char *database_column_name(struct row *row, int column)
{
    return calls_of(row)->column_name(row, column);
}

enum column_type database_type(struct row *row, int column)
{
    return calls_of(row)->type(row, column);
}

int64_t database_int(struct row *row, int column)
{
    return calls_of(row)->number(row, column);
}

double database_real(struct row *row, int column)
{
    return calls_of(row)->real(row, column);
}

const char *database_text_or_null(struct row *row, int column)
{
    return calls_of(row)->text(row, column);
}

const char *database_text(struct row *row, int column)
{
    const char *text = database_text_or_null(row, column);
    return text ? text : "";
}

struct blob database_blob(struct row *row, int column)
{
    return calls_of(row)->blob(row, column);
}
