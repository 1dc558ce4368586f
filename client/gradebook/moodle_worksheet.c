/* The grading worksheet of one Moodle assignment. Moodle finds its columns by their headings, in
 * the language of whoever uploads it. */
#include "client/gradebook/state.h"

#include "client/admin/course_systems.h"

#define MAXIMUM_HEADINGS "maximumgrade,bestwertung,notemaximale,calificacionmaxima"
#define SCALE_HEADINGS "scale,skala,bewertungsskala,bareme,escala"
#define FEEDBACK_HEADINGS \
    "feedbackcomments,feedbackalskommentar,feedbackparcommentaires,comentariosderetroalimentacion"

static const struct language {
    const char *grade, *modified; /* as spreadsheet_find takes them */
    const char *modified_heading;
} languages[] = {
    {"grade", "lastmodifiedgrade", "Last modified (grade)"},
    {"bewertung", "zuletztgeandertbewertung", "Zuletzt geändert (Bewertung)"},
    {"note", "dernieremodificationnote", "Dernière modification (note)"},
    {"calificacion", "ultimamodificacioncalificacion", "Última modificación (calificación)"},
};

static const struct language *language_of(const struct spreadsheet_row *header)
{
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (spreadsheet_find(header, languages[i].grade) != NO_COLUMN)
            return &languages[i];
    return NULL;
}

static bool recognises(const struct spreadsheet *spreadsheet)
{
    return moodle_participant_column(spreadsheet) != NO_COLUMN && language_of(spreadsheet->header);
}

static void add_if_there(struct gradebook *gradebook, enum output_kind kind, const char *headings)
{
    int column = spreadsheet_find(gradebook->spreadsheet.header, headings);
    if (column != NO_COLUMN)
        gradebook_add_column(gradebook, kind, NULL, column);
}

static double maximum_grade(const struct spreadsheet *spreadsheet)
{
    const struct spreadsheet_row *end = spreadsheet->rows + spreadsheet->count;
    int column = spreadsheet_find(spreadsheet->header, MAXIMUM_HEADINGS);
    double points = 0;
    for (const struct spreadsheet_row *row = spreadsheet->header + 1; row < end; row++)
        if (cell_to_number(spreadsheet_cell(row, column), &points))
            break;
    return points;
}

static bool plan(struct gradebook *gradebook, const char *wanted, struct error *error)
{
    (void)wanted;
    const struct spreadsheet_row *header = gradebook->spreadsheet.header;
    const struct language *language = language_of(header);
    if (spreadsheet_find(header, SCALE_HEADINGS) != NO_COLUMN)
        return fail(error, ERROR_BAD_REQUEST,
                    "This Moodle assignment is graded on a scale, and would ignore points. Set its "
                    "grade's type to Point, and download the worksheet again.");
    gradebook_add_identity(gradebook);
    add_if_there(gradebook, OUTPUT_POINTS, language->grade);
    add_if_there(gradebook, OUTPUT_COPY, MAXIMUM_HEADINGS);
    /* Moodle refuses a worksheet without this column. */
    int modified = spreadsheet_find(header, language->modified);
    gradebook_add_column(gradebook, OUTPUT_COPY,
                         modified == NO_COLUMN ? language->modified_heading : NULL, modified);
    add_if_there(gradebook, OUTPUT_COMMENT, FEEDBACK_HEADINGS);
    gradebook->most_points = maximum_grade(&gradebook->spreadsheet);
    buffer_add_text(&gradebook->instructions,
                    "In Moodle, open the assignment's submissions and choose Upload grading "
                    "worksheet.");
    return true;
}

const struct gradebook_format moodle_worksheet_format = {
    .file_name = "moodle.csv",
    .recognises = recognises,
    .plan = plan,
    .no_grade = "",
};
