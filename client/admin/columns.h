/* Rows of JSON as a table for a terminal. Nothing in them can upset it. */
#ifndef ADMIN_COLUMNS_H
#define ADMIN_COLUMNS_H

#include "base/buffer.h"

#include <jansson.h>

struct column {
    const char *heading;
    const char *field; /* text, or a number, which is set to the right */
    /* In place of a field. */
    void (*write)(const json_t *row, struct buffer *cell);
};

/* columns ends with a zeroed row. One that is empty in every row is left out. */
void columns_print(const struct column *columns, const json_t *rows);

#endif
