/* The export of a Moodle course's whole gradebook. The teacher maps its columns when importing. */
#include "client/gradebook/state.h"

#include "client/admin/headings.h"

#include <string.h>

#define DOWNLOADED_HEADINGS                                     \
    "lastdownloadedfromthiscourse,zuletztausdiesemkursgeladen," \
    "derniertelechargementdepuiscecours,ultimadescargadeestecurso"
/* What follows an item's name, in brackets. */
#define POINTS_SUFFIXES "real,punkte,brut,reel"
#define FEEDBACK_SUFFIXES "feedback,retroalimentacion,comentarios"

/* The length of what comes before the suffix, or 0 if heading has none of these. */
static size_t stem_length(const char *heading, const char *suffixes)
{
    const char *bracket = strrchr(heading, '(');
    if (!bracket || bracket == heading || !wording_is_among(bracket, suffixes))
        return 0;
    return (size_t)(bracket - heading) - (bracket[-1] == ' ');
}

static bool is_total(const char *heading)
{
    return strcasestr(heading, "total") || strcasestr(heading, "gesamt") ||
           strcasestr(heading, "summe ");
}

/* Such as "Assignment: Maze bot (Real)". An item that is no activity has no colon. */
static bool parse_assignment(const struct spreadsheet *spreadsheet, int column,
                             struct assignment *assignment)
{
    const char *heading = spreadsheet_cell(spreadsheet->header, column);
    size_t length = stem_length(heading, POINTS_SUFFIXES);
    const char *colon = memchr(heading, ':', length);
    const char *title = colon ? colon + 1 + strspn(colon + 1, " ") : heading;
    *assignment = (struct assignment){.column = column,
                                      .title = title,
                                      .title_length = (int)(heading + length - title),
                                      .id = heading,
                                      .id_length = (int)length};
    return assignment->title_length > 0 && (colon || !is_total(heading));
}

static bool recognises(const struct spreadsheet *spreadsheet)
{
    const struct spreadsheet_row *header = spreadsheet->header;
    for (int column = 0; column < header->width; column++) {
        const char *heading = spreadsheet_cell(header, column);
        if (stem_length(heading, POINTS_SUFFIXES) && (strchr(heading, ':') || is_total(heading)))
            return true;
    }
    return spreadsheet_find(header, DOWNLOADED_HEADINGS) != NO_COLUMN;
}

/* Moodle cannot find a student by name. NULL if there is nothing else. */
static const char *key_heading(const struct spreadsheet *spreadsheet)
{
    static const enum heading keys[] = {HEADING_USERNAME, HEADING_EMAIL, HEADING_ID};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        for (int column = 0; column < spreadsheet->header->width; column++)
            if (heading_of(spreadsheet_cell(spreadsheet->header, column)) == keys[i])
                return spreadsheet_cell(spreadsheet->header, column);
    return NULL;
}

static int feedback_column(const struct spreadsheet_row *header, const struct assignment *chosen)
{
    for (int column = 0; chosen->id && column < header->width; column++) {
        const char *heading = spreadsheet_cell(header, column);
        size_t length = stem_length(heading, FEEDBACK_SUFFIXES);
        if (length == (size_t)chosen->id_length && strncmp(heading, chosen->id, length) == 0)
            return column;
    }
    return NO_COLUMN;
}

static void add_columns(struct gradebook *gradebook, const struct assignment *chosen)
{
    const struct spreadsheet_row *header = gradebook->spreadsheet.header;
    gradebook_add_identity(gradebook);
    gradebook_add_column(gradebook, OUTPUT_POINTS,
                         chosen->column == NO_COLUMN ? chosen->title : NULL, chosen->column);
    int feedback = feedback_column(header, chosen);
    gradebook_add_column(gradebook, OUTPUT_COMMENT, feedback == NO_COLUMN ? "Feedback" : NULL,
                         feedback);
    /* With this, Moodle refuses to replace a grade that was given since the export. */
    int downloaded = spreadsheet_find(header, DOWNLOADED_HEADINGS);
    if (downloaded != NO_COLUMN)
        gradebook_add_column(gradebook, OUTPUT_COPY, NULL, downloaded);
}

static bool plan(struct gradebook *gradebook, const char *wanted, struct error *error)
{
    const struct spreadsheet *spreadsheet = &gradebook->spreadsheet;
    const char *key = key_heading(spreadsheet);
    struct assignment chosen;
    if (!key)
        return fail(error, ERROR_BAD_REQUEST,
                    "Moodle imports grades by username, e-mail address or ID number, and this "
                    "gradebook has none of them. Use the assignment's grading worksheet.");
    if (!assignment_choose(spreadsheet, parse_assignment, wanted, &chosen, error))
        return false;
    add_columns(gradebook, &chosen);
    buffer_printf(&gradebook->instructions,
                  "In Moodle, open Grades, choose Import and CSV file, identify users by \"%s\", "
                  "and map the points to ",
                  key);
    assignment_describe(spreadsheet, &chosen, &gradebook->instructions);
    buffer_add_byte(&gradebook->instructions, '.');
    return true;
}

const struct gradebook_format moodle_export_format = {
    .file_name = "moodle.csv",
    .recognises = recognises,
    .plan = plan,
    .no_grade = "-",
};
