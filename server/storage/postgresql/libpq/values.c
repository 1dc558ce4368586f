/* PostgreSQL's types, as the few that SQLite has. */
#include "server/storage/postgresql/libpq/state.h"

#include <stdlib.h>
#include <string.h>

/* These never change, but only the server's headers have them. */
enum {
    TYPE_BOOL = 16,
    TYPE_BYTEA = 17,
    TYPE_INT8 = 20,
    TYPE_INT2 = 21,
    TYPE_INT4 = 23,
    TYPE_TEXT = 25,
    TYPE_FLOAT8 = 701,
};

Oid value_type(const struct argument *argument)
{
    static const Oid types[] = {['s'] = TYPE_TEXT,
                                ['i'] = TYPE_INT4,
                                ['I'] = TYPE_INT8,
                                ['f'] = TYPE_FLOAT8,
                                ['b'] = TYPE_BYTEA};
    return types[(int)argument->type];
}

void value_spell_real(double real, char text[32])
{
    snprintf(text, 32, "%.15g", real);
    if (strtod(text, NULL) != real)
        snprintf(text, 32, "%.17g", real);
}

static const PGresult *result_of(const struct row *row)
{
    return ((const struct statement *)row->statement)->result;
}

/* NULL for NULL. */
static const char *plain_text(const struct row *row, int column)
{
    const struct statement *statement = row->statement;
    if (pq_of(row->store)->getisnull(statement->result, statement->place, column))
        return NULL;
    const char *text = pq_of(row->store)->getvalue(statement->result, statement->place, column);
    if (pq_of(row->store)->ftype(statement->result, column) == TYPE_BOOL)
        return *text == 't' ? "1" : "0";
    return text;
}

int value_count(struct row *row)
{
    return pq_of(row->store)->nfields(result_of(row));
}

const char *value_name(struct row *row, int column)
{
    return pq_of(row->store)->fname(result_of(row), column);
}

enum column_type value_kind(struct row *row, int column)
{
    if (!plain_text(row, column))
        return COLUMN_NULL;
    switch (pq_of(row->store)->ftype(result_of(row), column)) {
    case TYPE_BOOL:
    case TYPE_INT2:
    case TYPE_INT4:
    case TYPE_INT8:
        return COLUMN_INT;
    case TYPE_FLOAT8:
        return COLUMN_REAL;
    default:
        return COLUMN_TEXT;
    }
}

int64_t value_number(struct row *row, int column)
{
    const char *text = plain_text(row, column);
    return text ? strtoll(text, NULL, 10) : 0;
}

double value_real(struct row *row, int column)
{
    const char *text = plain_text(row, column);
    return text ? strtod(text, NULL) : 0;
}

const char *value_text(struct row *row, int column)
{
    struct statement *statement = row->statement;
    const char *text = plain_text(row, column);
    if (value_kind(row, column) != COLUMN_REAL || text[strspn(text, "-0123456789")])
        return text;
    snprintf(statement->real, sizeof statement->real, "%s.0", text); /* as SQLite spells it */
    return statement->real;
}

struct blob value_blob(struct row *row, int column)
{
    struct statement *statement = row->statement;
    struct blob blob = {0};
    pq_of(row->store)->freemem(statement->blob);
    blob.bytes = statement->blob =
        must(pq_of(row->store)
                 ->unescapeBytea((const unsigned char *)database_text(row, column), &blob.size));
    return blob;
}
