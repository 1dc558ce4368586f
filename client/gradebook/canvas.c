/* Canvas's gradebook. Its headings are English in every language. */
#include "client/gradebook/state.h"

#include "client/admin/course_systems.h"

#include <string.h>

static const struct spreadsheet_row *points_row(const struct spreadsheet *spreadsheet)
{
    const struct spreadsheet_row *end = spreadsheet->rows + spreadsheet->count;
    for (const struct spreadsheet_row *row = spreadsheet->header + 1; row < end; row++)
        if (canvas_is_points_row(row))
            return row;
    return NULL;
}

static const char *points_possible(const struct spreadsheet *spreadsheet, int column)
{
    const struct spreadsheet_row *row = points_row(spreadsheet);
    return row ? spreadsheet_cell(row, column) : "";
}

static bool recognises(const struct spreadsheet *spreadsheet)
{
    const struct spreadsheet_row *header = spreadsheet->header;
    return spreadsheet_find(header, "student,lastname") != NO_COLUMN &&
           spreadsheet_find(header, "id") != NO_COLUMN &&
           (spreadsheet_find(header, "sisloginid") != NO_COLUMN || points_row(spreadsheet));
}

/* A total of the grading period "2026" is headed like an assignment. */
static bool is_total(const struct spreadsheet *spreadsheet, int column)
{
    const char *points = points_possible(spreadsheet, column);
    return (*points && !cell_to_number(points, &(double){0})) ||
           strstr(spreadsheet_cell(spreadsheet->header, column), "Override Score");
}

/* Such as "Maze bot (101)". */
static bool parse_assignment(const struct spreadsheet *spreadsheet, int column,
                             struct assignment *assignment)
{
    const char *heading = spreadsheet_cell(spreadsheet->header, column);
    const char *bracket = strrchr(heading, '(');
    size_t digits = bracket ? strspn(bracket + 1, "0123456789") : 0;
    if (!digits || bracket == heading || strcmp(bracket + 1 + digits, ")") != 0)
        return false;
    *assignment =
        (struct assignment){.column = column,
                            .title = heading,
                            .title_length = (int)(bracket - heading) - (bracket[-1] == ' '),
                            .id = bracket + 1,
                            .id_length = (int)digits};
    return !is_total(spreadsheet, column);
}

static void copy_column(struct gradebook *gradebook, const char *heading, const char *wording)
{
    gradebook_add_column(gradebook, OUTPUT_COPY, heading,
                         spreadsheet_find(gradebook->spreadsheet.header, wording));
}

/* Canvas knows these by their places, so they are written even if the teacher has deleted some. */
static void add_student_columns(struct gradebook *gradebook)
{
    if (spreadsheet_find(gradebook->spreadsheet.header, "student") != NO_COLUMN) {
        copy_column(gradebook, "Student", "student");
    } else {
        copy_column(gradebook, "LastName", "lastname");
        copy_column(gradebook, "FirstName", "firstname");
    }
    copy_column(gradebook, "ID", "id");
    copy_column(gradebook, "SIS User ID", "sisuserid");
    copy_column(gradebook, "SIS Login ID", "sisloginid");
    copy_column(gradebook, "Section", "section");
}

static bool plan(struct gradebook *gradebook, const char *wanted, struct error *error)
{
    const struct spreadsheet *spreadsheet = &gradebook->spreadsheet;
    struct assignment chosen;
    if (!assignment_choose(spreadsheet, parse_assignment, wanted, &chosen, error))
        return false;
    add_student_columns(gradebook);
    gradebook_add_column(gradebook, OUTPUT_POINTS, chosen.column == NO_COLUMN ? chosen.title : NULL,
                         chosen.column);
    cell_to_number(points_possible(spreadsheet, chosen.column), &gradebook->most_points);
    buffer_add_text(&gradebook->instructions, "In Canvas, open Grades and choose Import, to fill ");
    assignment_describe(spreadsheet, &chosen, &gradebook->instructions);
    buffer_add_byte(&gradebook->instructions, '.');
    return true;
}

/* What an existing assignment is worth is the teacher's business, even if that is nothing. */
static void write_points_row(const struct gradebook *gradebook, double most_points, FILE *out)
{
    size_t last = gradebook->column_count - 1;
    int source = gradebook->columns[last].source;
    for (size_t i = 0; i < last; i++)
        cell_put_text(out, i == 0 ? "    Points Possible" : "", false);
    if (source == NO_COLUMN ||
        cell_to_number(points_possible(&gradebook->spreadsheet, source), &most_points))
        cell_put_number(out, most_points, true);
    else
        cell_put_text(out, "", true);
}

const struct gradebook_format canvas_format = {
    .file_name = "canvas.csv",
    .recognises = recognises,
    .plan = plan,
    .write_below_header = write_points_row,
    .no_grade = "",
    .excused = "EX",
};
