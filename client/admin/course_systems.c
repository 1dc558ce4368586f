#include "client/admin/course_systems.h"

#include "client/admin/headings.h"

#include <string.h>

#define DIGITS "0123456789"
#define IDENTIFIER_HEADINGS "identifier,identifiant,identificador,id,kennung"
#define PARTICIPANT_LABELS "participant,participante,teilnehmer,teilnehmerin"
#define TEST_STUDENTS "studenttest,teststudent"

enum {
    LABEL_MIN_BYTES = 6, /* a word, and not the letters in an id such as "AB 123" */
    TEST_LOGIN_LENGTH = 40,
};

/* Some languages have no space before the number. There only the word tells it from a login. */
static bool is_participant(const char *cell)
{
    size_t length = strcspn(cell, DIGITS);
    const char *number = cell + length;
    if (length < LABEL_MIN_BYTES || !*number || number[strspn(number, DIGITS)])
        return false;
    char label[32];
    snprintf(label, sizeof label, "%.*s", (int)length, cell);
    return number[-1] == ' ' || wording_is_among(label, PARTICIPANT_LABELS);
}

/* Most, and not all, since there may be a row of totals. */
static bool has_participants(const struct spreadsheet *spreadsheet, int column)
{
    const struct spreadsheet_row *end = spreadsheet->rows + spreadsheet->count;
    int count = 0, others = 0;
    for (const struct spreadsheet_row *row = spreadsheet->header + 1; row < end; row++) {
        const char *cell = spreadsheet_cell(row, column);
        if (is_participant(cell))
            count++;
        else if (*cell)
            others++;
    }
    return count > 0 && count >= others;
}

int moodle_participant_column(const struct spreadsheet *spreadsheet)
{
    for (int column = 0; column < spreadsheet->header->width; column++)
        if (wording_is_among(spreadsheet_cell(spreadsheet->header, column), IDENTIFIER_HEADINGS) &&
            has_participants(spreadsheet, column))
            return column;
    return NO_COLUMN;
}

int classroom_identifier_column(const struct spreadsheet *spreadsheet)
{
    return spreadsheet_find(spreadsheet->header, "githubusername") == NO_COLUMN
               ? NO_COLUMN
               : spreadsheet_find(spreadsheet->header, "identifier,rosteridentifier");
}

bool canvas_is_points_row(const struct spreadsheet_row *row)
{
    return spreadsheet_find(row, "pointspossible") != NO_COLUMN;
}

static bool has_test_name(const struct spreadsheet_row *header, const struct spreadsheet_row *row)
{
    struct buffer name = {0};
    buffer_printf(&name, "%s%s%s", spreadsheet_cell(row, spreadsheet_find(header, "student")),
                  spreadsheet_cell(row, spreadsheet_find(header, "lastname")),
                  spreadsheet_cell(row, spreadsheet_find(header, "firstname")));
    bool is_test = wording_is_among(buffer_text(&name), TEST_STUDENTS);
    buffer_clear(&name);
    return is_test;
}

static bool has_test_login(const struct spreadsheet_row *header, const struct spreadsheet_row *row)
{
    const char *login = spreadsheet_cell(row, spreadsheet_find(header, "sisloginid"));
    return strlen(login) == TEST_LOGIN_LENGTH && !login[strspn(login, DIGITS "abcdef")];
}

/* Its name is translated, but its login is always a hash. A school may give everybody one. */
static bool is_test_student(const struct spreadsheet *spreadsheet,
                            const struct spreadsheet_row *row)
{
    const struct spreadsheet_row *header = spreadsheet->header;
    bool is_last = row == &spreadsheet->rows[spreadsheet->count - 1];
    return has_test_name(header, row) ||
           (is_last && has_test_login(header, row) && !has_test_login(header, row - 1));
}

static bool is_posting_row(const struct spreadsheet *spreadsheet, const struct spreadsheet_row *row)
{
    if (row + 1 == spreadsheet->rows + spreadsheet->count)
        return false;
    int column = spreadsheet_find(row + 1, "pointspossible");
    return column != NO_COLUMN && !*spreadsheet_cell(row, column);
}

bool canvas_is_extra_row(const struct spreadsheet *spreadsheet, const struct spreadsheet_row *row)
{
    return canvas_is_points_row(row) || is_posting_row(spreadsheet, row) ||
           is_test_student(spreadsheet, row);
}
