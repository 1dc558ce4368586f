#include "client/admin/columns.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "protocol/message.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct layout {
    int width; /* 0 to leave the column out */
    bool is_number;
};

static bool is_number(const struct column *column, const json_t *row)
{
    return column->field && json_is_integer(json_object_get(row, column->field));
}

/* A NULL row is the heading. */
static const char *write_cell(const struct column *column, const json_t *row, struct buffer *cell)
{
    buffer_clear(cell);
    if (!row)
        buffer_add_text(cell, column->heading);
    else if (column->write)
        column->write(row, cell);
    else if (is_number(column, row))
        buffer_printf(cell, "%" PRId64, field_number(row, column->field));
    else
        buffer_add_text(cell, field_text(row, column->field));
    if (cell->length == 0)
        return "";
    unicode_make_printable((char *)buffer_text(cell));
    return cell->bytes;
}

static struct layout measure(const struct column *column, const json_t *rows)
{
    struct buffer cell = {0};
    int width = 0;
    for (size_t i = 0; i < json_array_size(rows); i++)
        width = int_max(width, unicode_width(write_cell(column, json_array_get(rows, i), &cell)));
    buffer_clear(&cell);
    return (struct layout){.width = width > 0 ? int_max(width, unicode_width(column->heading)) : 0,
                           .is_number = is_number(column, json_array_get(rows, 0))};
}

static void print_row(const struct column *columns, const struct layout *layouts, const json_t *row)
{
    struct buffer cell = {0};
    int blanks = 0; /* owed, so that no line ends in them */
    for (size_t i = 0; columns[i].heading; i++) {
        if (layouts[i].width == 0)
            continue;
        const char *text = write_cell(&columns[i], row, &cell);
        int spare = layouts[i].width - unicode_width(text);
        blanks += layouts[i].is_number ? spare : 0;
        if (*text) {
            printf("%*s%s", blanks, "", text);
            blanks = 0;
        }
        blanks += 2 + (layouts[i].is_number ? 0 : spare);
    }
    putchar('\n');
    buffer_clear(&cell);
}

void columns_print(const struct column *columns, const json_t *rows)
{
    size_t count = 0;
    while (columns[count].heading)
        count++;
    struct layout *layouts = allocate(count * sizeof *layouts);
    for (size_t i = 0; i < count; i++)
        layouts[i] = measure(&columns[i], rows);
    print_row(columns, layouts, NULL);
    for (size_t i = 0; i < json_array_size(rows); i++)
        print_row(columns, layouts, json_array_get(rows, i));
    free(layouts);
}
