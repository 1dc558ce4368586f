#include "client/admin/columns.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "protocol/message.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LINE_WIDTH = 78
};

struct layout {
    int width; /* 0 to leave the column out */
    bool is_number;
};

static bool is_number(const struct column *column, const json_t *row)
{
    return column->field && json_is_number(json_object_get(row, column->field));
}

/* A NULL row is the heading. */
static const char *write_cell(const struct column *column, const json_t *row, struct buffer *cell)
{
    buffer_clear(cell);
    if (!row)
        buffer_add_text(cell, column->heading);
    else if (column->write)
        column->write(row, cell);
    else if (json_is_real(json_object_get(row, column->field)))
        buffer_printf(cell, "%.2f", field_real(row, column->field));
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

void names_print(const char *title, const json_t *names)
{
    size_t count = json_array_size(names);
    int column = printf("%s (%zu)%s", title, count, count > 0 ? ":" : "");
    for (size_t i = 0; i < count; i++) {
        const char *text = json_string_value(json_array_get(names, i));
        char name[2 * NAME_SIZE + 16];
        snprintf(name, sizeof name, "%s", text ? text : "");
        unicode_make_printable(name);
        if (column + unicode_width(name) > LINE_WIDTH)
            column = printf("\n ") - 1;
        printf(" %s", name);
        column += 1 + unicode_width(name);
    }
    putchar('\n');
}

void line_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    line_vprint(format, arguments);
    va_end(arguments);
}

void line_vprint(const char *format, va_list arguments)
{
    struct buffer line = {0};
    buffer_vprintf(&line, format, arguments);
    unicode_make_printable((char *)buffer_text(&line));
    puts(line.bytes);
    buffer_clear(&line);
}

void json_line_print(const json_t *json)
{
    json_dumpf(json, stdout, JSON_COMPACT | JSON_REAL_PRECISION(15));
    putchar('\n');
}
