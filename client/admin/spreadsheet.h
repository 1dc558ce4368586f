/* Reading CSV as spreadsheets save it. */
#ifndef ADMIN_SPREADSHEET_H
#define ADMIN_SPREADSHEET_H

#include "base/buffer.h"
#include "protocol/error.h"

#include <jansson.h>

enum {
    NO_COLUMN = -1
};

struct spreadsheet_row {
    int line;      /* where it begins, from 1 */
    bool is_apart; /* an empty row comes before it */
    int width;     /* up to its last cell that is not empty */
    int filled;    /* how many cells are not empty */
    json_t *cells;
};

/* Empty rows are left out, and cells are trimmed. */
struct spreadsheet {
    struct spreadsheet_row *rows;
    size_t count, capacity;
    const struct spreadsheet_row *header; /* NULL if no row looks like one */
};

/* How much a cell looks like a heading: 0 for not at all. */
typedef int heading_judge(const char *cell, const void *context);

/* Reads UTF-8, UTF-16 or Windows-1252, with the separator that gives the best header. Without a
 * header, only tabs separate. Release the spreadsheet either way. */
bool spreadsheet_read(struct spreadsheet *spreadsheet, const char *path, heading_judge *judge,
                      const void *context, struct error *error);
/* CSV as the server writes it: UTF-8, commas, and the header first. */
struct spreadsheet spreadsheet_of_export(const char *text);
void spreadsheet_release(struct spreadsheet *spreadsheet);

const char *spreadsheet_cell(const struct spreadsheet_row *row,
                             int column); /* "" outside the row */

/* The first column whose cell is among the phrases, as headings.h compares them; or NO_COLUMN. */
int spreadsheet_find(const struct spreadsheet_row *row, const char *phrases);

/* A new array with a different name for each column of the header; null for an unused one. */
json_t *spreadsheet_headings(const struct spreadsheet *spreadsheet);

/* A new object of a row's cells, under those names. */
json_t *spreadsheet_record(const struct spreadsheet_row *row, const json_t *headings);

#endif
