/* Which column of a whole course's gradebook gets the grades. */
#include "client/gradebook/state.h"

#include "client/admin/course_systems.h"

#include <string.h>

#define USUAL_TITLE "Maze"

enum {
    TITLES_MAX_BYTES = 190 /* what fits in an error beside its other words */
};

struct candidates {
    int count;
    struct assignment last;
    struct buffer titles;
};

typedef bool assignment_test(const char *heading, const struct assignment *assignment,
                             const char *wanted);

static bool is_same(const char *text, int length, const char *wanted)
{
    return text && strlen(wanted) == (size_t)length &&
           strncasecmp(text, wanted, (size_t)length) == 0;
}

/* Never a part of a name, or "Lab 1" would be taken for "Lab 10". */
static bool is_named(const char *heading, const struct assignment *assignment, const char *wanted)
{
    return strcasecmp(heading, wanted) == 0 ||
           is_same(assignment->title, assignment->title_length, wanted) ||
           is_same(assignment->id, assignment->id_length, wanted);
}

static bool mentions(const char *heading, const struct assignment *assignment, const char *wanted)
{
    (void)assignment;
    return strcasestr(heading, wanted) != NULL;
}

static void add_title(struct buffer *titles, const char *heading)
{
    const char *comma = titles->length ? ", " : "";
    if (titles->length + strlen(heading) < TITLES_MAX_BYTES)
        buffer_printf(titles, "%s\"%s\"", comma, heading);
    else if (!titles->length || titles->bytes[titles->length - 1] != '.')
        buffer_printf(titles, "%s...", comma);
}

static struct candidates gather(const struct spreadsheet *spreadsheet, assignment_parser *parse,
                                assignment_test *test, const char *wanted)
{
    struct candidates found = {0};
    for (int column = 0; column < spreadsheet->header->width; column++) {
        const char *heading = spreadsheet_cell(spreadsheet->header, column);
        struct assignment each = {.column = column};
        if (parse(spreadsheet, column, &each) && test(heading, &each, wanted)) {
            found.count++;
            found.last = each;
            add_title(&found.titles, heading);
        }
    }
    return found;
}

static int count_grades(const struct spreadsheet *spreadsheet, int column)
{
    const struct spreadsheet_row *end = spreadsheet->rows + spreadsheet->count;
    int count = 0;
    for (const struct spreadsheet_row *row = spreadsheet->header + 1; row < end; row++) {
        const char *cell = spreadsheet_cell(row, column);
        count += *cell && strcmp(cell, "-") != 0 && strcmp(cell, "'-") != 0 &&
                 strcmp(cell, "N/A") != 0 && !canvas_is_extra_row(spreadsheet, row);
    }
    return count;
}

bool assignment_choose(const struct spreadsheet *spreadsheet, assignment_parser *parse,
                       const char *wanted, struct assignment *chosen, struct error *error)
{
    wanted = wanted && *wanted ? wanted : NULL;
    const char *title = wanted ? wanted : USUAL_TITLE;
    struct candidates found = gather(spreadsheet, parse, wanted ? is_named : mentions, title);
    bool is_clear = found.count <= 1;
    if (found.count == 0 && !wanted) {
        found = gather(spreadsheet, parse, mentions, "");
        /* The only one may be last week's essay. */
        is_clear = found.count == 0 ||
                   (found.count == 1 && count_grades(spreadsheet, found.last.column) == 0);
    }
    *chosen = found.count > 0 ? found.last
                              : (struct assignment){.column = NO_COLUMN,
                                                    .title = title,
                                                    .title_length = (int)strlen(title)};
    if (!is_clear)
        fail(error, ERROR_BAD_REQUEST,
             "Say with --assignment which column of the gradebook gets the grades: %s. "
             "Any other name adds a column.",
             buffer_text(&found.titles));
    buffer_clear(&found.titles);
    return is_clear;
}

void assignment_describe(const struct spreadsheet *spreadsheet, const struct assignment *assignment,
                         struct buffer *text)
{
    buffer_printf(text, "the %sassignment \"%.*s\"", assignment->column == NO_COLUMN ? "new " : "",
                  assignment->title_length, assignment->title);
    int count = count_grades(spreadsheet, assignment->column);
    if (count > 0)
        buffer_printf(text, ", which has %d %s already", count, count == 1 ? "grade" : "grades");
}
