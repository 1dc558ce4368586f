/* The inside of a gradebook, private to this folder. */
#ifndef GRADEBOOK_STATE_H
#define GRADEBOOK_STATE_H

#include "client/admin/spreadsheet.h"
#include "client/gradebook/gradebook.h"

/* A column of the file that is written. */
struct output_column {
    enum output_kind {
        OUTPUT_COPY,
        OUTPUT_POINTS,
        OUTPUT_COMMENT,
    } kind;
    char *heading;
    int source; /* its column in the export, or NO_COLUMN */
};

/* Only the one assignment is written, so that an import cannot touch the others. */
struct gradebook {
    const struct gradebook_format *format;
    struct spreadsheet spreadsheet;
    struct output_column *columns;
    size_t column_count, column_capacity;
    double most_points;
    struct buffer instructions;
};

struct gradebook_format {
    const char *file_name;
    bool (*recognises)(const struct spreadsheet *spreadsheet);
    /* Sets the columns, the points and the instructions. */
    bool (*plan)(struct gradebook *gradebook, const char *assignment, struct error *error);
    void (*write_below_header)(const struct gradebook *gradebook, double most_points, FILE *out);
    const char *no_grade; /* for a cell that was not in the export */
    const char *excused;  /* a cell that points never replace; may be NULL */
};

extern const struct gradebook_format canvas_format, moodle_worksheet_format, moodle_export_format;

/* gradebook.c */

/* Copies heading. If that is NULL, it is the export's. */
void gradebook_add_column(struct gradebook *gradebook, enum output_kind kind, const char *heading,
                          int source);
/* Copies the columns that say who a student is. */
void gradebook_add_identity(struct gradebook *gradebook);

/* cells.c */

/* With a decimal point or comma, and perhaps marks between the thousands. */
bool cell_to_number(const char *cell, double *number);
void cell_put_text(FILE *out, const char *text, bool is_last);
void cell_put_number(FILE *out, double number, bool is_last);
void cell_put_html(FILE *out, const char *text, bool is_last);

/* assignment.c */

struct assignment {
    int column;        /* NO_COLUMN for one that is new */
    const char *title; /* as the teacher knows it; not a C string */
    int title_length;
    const char *id; /* likewise; may be NULL */
    int id_length;
};

/* Fills in the title and the id if that column holds an assignment's grades. */
typedef bool assignment_parser(const struct spreadsheet *spreadsheet, int column,
                               struct assignment *assignment);

/* wanted may be NULL. The result borrows it, and the spreadsheet. */
bool assignment_choose(const struct spreadsheet *spreadsheet, assignment_parser *parse,
                       const char *wanted, struct assignment *chosen, struct error *error);
/* Adds such as: the new assignment "Maze". */
void assignment_describe(const struct spreadsheet *spreadsheet, const struct assignment *assignment,
                         struct buffer *text);

#endif
