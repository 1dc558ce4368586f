/* JSON as tables, lists and lines for a terminal. Nothing in them can upset it. */
#ifndef ADMIN_COLUMNS_H
#define ADMIN_COLUMNS_H

#include "base/buffer.h"

#include <jansson.h>

struct column {
    const char *heading;
    const char *field; /* text, or a number, which is set to the right; a real has two decimals */
    /* In place of a field. */
    void (*write)(const json_t *row, struct buffer *cell);
};

/* columns ends with a zeroed row. One that is empty in every row is left out. */
void columns_print(const struct column *columns, const json_t *rows);

/* "TITLE (2): ada bob", wrapped. */
void names_print(const char *title, const json_t *names);

/* These end the line. */
void line_print(const char *format, ...) PRINTF_LIKE(1, 2);
void line_vprint(const char *format, va_list arguments) PRINTF_LIKE(1, 0);
void json_line_print(const json_t *json);

#endif
