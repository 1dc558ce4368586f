#include "client/admin/seeding.h"

#include "base/memory.h"
#include "client/admin/class_list.h"
#include "client/admin/headings.h"
#include "client/admin/spreadsheet.h"
#include "client/admin/standings.h"
#include "protocol/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void add_name(struct seeding *seeding, const char *name)
{
    if (!seeding->names)
        seeding->names = must(json_array());
    json_array_append_new(seeding->names, json_string(name));
}

static bool says_yes(const char *cell)
{
    return wording_is_among(cell, "yes,y,true,1");
}

/* The export is read in one go, while the pages of ratings shift under a ladder that is playing. */
bool seeding_from_ladder(struct seeding *seeding, struct admin *admin, const char *room,
                         struct error *error)
{
    char *text =
        admin_receive_text(admin, with_text(admin_request("ladder_export"), "room", room), error);
    if (!text)
        return false;
    struct spreadsheet table = spreadsheet_of_export(text);
    free(text);
    int names = table.header ? spreadsheet_find(table.header, "name") : NO_COLUMN;
    int landmarks = table.header ? spreadsheet_find(table.header, "landmark") : NO_COLUMN;
    for (size_t i = 1; i < table.count; i++) {
        const char *name = spreadsheet_cell(&table.rows[i], names);
        if (!says_yes(spreadsheet_cell(&table.rows[i], landmarks)))
            add_name(seeding, name + (*name == '\''));
    }
    spreadsheet_release(&table);
    snprintf(seeding->room, sizeof seeding->room, "%s", room);
    buffer_printf(&seeding->source, "the ratings of room %s", room);
    return true;
}

bool seeding_from_contest(struct seeding *seeding, struct admin *admin, int number,
                          struct error *error)
{
    json_t *table =
        standings_receive(admin, with_integer(standings_request("json"), "contest", number), error);
    if (!table)
        return false;
    const json_t *rows = json_object_get(table, "rows");
    for (size_t i = 0; i < json_array_size(rows); i++)
        add_name(seeding, field_text(json_array_get(rows, i), "name"));
    COPY_TEXT(seeding->room, table, "room");
    buffer_printf(&seeding->source, "contest %d, after %d of %d mazes", number,
                  field_int(table, "played"), field_int(table, "mazes"));
    json_decref(table);
    return true;
}

/* The heading as the file spells it, or NULL. */
static const char *find_heading(const json_t *student, const char *wanted)
{
    const char *heading = NULL;
    json_t *cell = NULL;
    json_object_foreach (json_object_get(student, "details"), heading, cell)
        if (wording_is_among(heading, wanted))
            return heading;
    return NULL;
}

static const char *cell_of(const json_t *student, const char *heading)
{
    return heading ? field_text(json_object_get(student, "details"), heading) : "";
}

struct entrant {
    const json_t *student;
    double place; /* the lower the better; infinite for an empty cell */
};

static int compare_entrants(const void *one, const void *other)
{
    const struct entrant *a = one, *b = other;
    return a->place != b->place ? (a->place > b->place) - (a->place < b->place)
                                : field_int(a->student, "line") - field_int(b->student, "line");
}

/* A spreadsheet may have saved it with a decimal comma, or as a percentage. */
static bool read_number(const char *cell, double *number)
{
    char text[64];
    snprintf(text, sizeof text, "%s", cell);
    char *comma = strchr(text, ','), *end = NULL;
    if (comma)
        *comma = '.';
    *number = strtod(text, &end);
    return end > text && isfinite(*number) && !end[strspn(end, " %")];
}

static bool add_in_order(struct seeding *seeding, const json_t *students, const char *path,
                         struct error *error)
{
    const json_t *first = json_array_get(students, 0);
    const char *ranks = find_heading(first, "rank"), *landmarks = find_heading(first, "landmark");
    const char *order = ranks ? ranks : find_heading(first, "score");
    size_t count = json_array_size(students);
    struct entrant *entrants = allocate(count * sizeof *entrants);
    bool is_read = true;
    for (size_t i = 0; i < count && is_read; i++) {
        const json_t *student = json_array_get(students, i);
        const char *cell = cell_of(student, order);
        double number = 0;
        is_read = !*cell || read_number(cell, &number) ||
                  fail(error, ERROR_BAD_REQUEST, "%s:%d: the %s \"%.40s\" is not a number.", path,
                       field_int(student, "line"), order, cell);
        entrants[i] = (struct entrant){student, !*cell ? HUGE_VAL : ranks ? number : -number};
    }
    if (is_read)
        qsort(entrants, count, sizeof *entrants, compare_entrants);
    for (size_t i = 0; i < count && is_read; i++)
        if (!says_yes(cell_of(entrants[i].student, landmarks)))
            add_name(seeding, field_text(entrants[i].student, "name"));
    free(entrants);
    if (order)
        buffer_printf(&seeding->source, "the column \"%s\" of %s", order, path);
    else
        buffer_printf(&seeding->source, "the order of %s", path);
    return is_read;
}

bool seeding_from_file(struct seeding *seeding, const char *path, const char *column,
                       struct error *error)
{
    struct class_list list;
    bool is_read = class_list_read_accounts(&list, path, column, error) &&
                   add_in_order(seeding, list.students, path, error);
    class_list_release(&list);
    return is_read;
}

bool seeding_from_words(struct seeding *seeding, char *const *words, struct error *error)
{
    buffer_add_text(&seeding->source, "the order given");
    for (; *words; words++) {
        struct name name;
        struct error why;
        if (!name_parse(*words, &name, &why))
            return fail(error, ERROR_BAD_NAME, "\"%.100s\" will not do. %s", *words, why.message);
        add_name(seeding, name.text);
    }
    return true;
}

void seeding_release(struct seeding *seeding)
{
    json_decref(seeding->names);
    buffer_clear(&seeding->source);
}
