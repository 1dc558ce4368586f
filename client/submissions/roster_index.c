#include "client/submissions/roster_index.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "client/admin/headings.h"
#include "client/submissions/spelling.h"
#include "client/submissions/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum column {
    COLUMN_OTHER,
    COLUMN_LOGIN,
    COLUMN_CANVAS_ID,
    COLUMN_GROUP,
    COLUMN_FULL_NAME,
    COLUMN_FIRST_NAME,
    COLUMN_LAST_NAME,
    COLUMN_COUNT,
};

/* Moodle's "Groups" is left out: those are a course's tutorials, which hand in nothing. */
static const char *const wordings[COLUMN_COUNT] = {
    [COLUMN_LOGIN] = "identifier,rosteridentifier,github,githubusername,githublogin,githubuser,"
                     "githubname,githubhandle,studentrepositoryname",
    [COLUMN_CANVAS_ID] = "id,canvasuserid,canvasid",
    [COLUMN_GROUP] = "group,groupname,team,teamname,gruppe,gruppenname,groupe,equipe,grupo,equipo",
};

static enum column classify(const char *heading)
{
    for (enum column column = 0; column < COLUMN_COUNT; column++)
        if (wordings[column] && wording_is_among(heading, wordings[column]))
            return column;
    switch (heading_of(heading)) {
    case HEADING_USERNAME:
    case HEADING_EMAIL:
    case HEADING_ID:
        return COLUMN_LOGIN;
    case HEADING_FULL_NAME:
        return COLUMN_FULL_NAME;
    case HEADING_FIRST_NAME:
        return COLUMN_FIRST_NAME;
    case HEADING_LAST_NAME:
        return COLUMN_LAST_NAME;
    default:
        return COLUMN_OTHER;
    }
}

static enum column column_of(json_t *known, const char *heading)
{
    if (!json_object_get(known, heading))
        json_object_set_new(known, heading, json_integer(classify(heading)));
    return (enum column)json_integer_value(json_object_get(known, heading));
}

static char *spell(enum roster_key key, const char *text)
{
    if (key > BY_EXACT_LOGIN)
        return spelling_fold(text);
    char *lower = must(strdup(text));
    for (char *letter = lower; *letter; letter++)
        *letter = isascii(*letter) ? (char)tolower(*letter) : *letter;
    return lower;
}

static void add(struct roster_index *index, enum roster_key key, const char *text, size_t place)
{
    char *spelled = spell(key, text);
    json_t *places = json_object_get(index->tables[key], spelled);
    if (!places && *spelled)
        json_object_set_new_nocheck(index->tables[key], spelled, places = must(json_array()));
    if (places &&
        (!json_array_size(places) || place_at(places, json_array_size(places) - 1) != place))
        json_array_append_new(places, json_integer((json_int_t)place));
    free(spelled);
}

static void add_login(struct roster_index *index, const char *cell, size_t place)
{
    char *local = text_copy(cell, strcspn(cell, "@"));
    add(index, BY_EXACT_LOGIN, cell, place);
    add(index, BY_EXACT_LOGIN, local, place);
    add(index, BY_ANY_NAME, local, place);
    free(local);
}

/* Beginning at each word in turn covers "Example Ada Marie" and "de la Cruz Ana". */
static void add_real_name(struct roster_index *index, const char *name, size_t place)
{
    struct words words = words_of(name);
    for (int first = 0; first < words.count; first++) {
        char *turned = text_format("%s%.*s", words.letters + words.starts[first],
                                   (int)words.starts[first], words.letters);
        char *word = words_join(&words, first, first + 1);
        add(index, BY_ANY_NAME, turned, place);
        if (words.count > 1)
            add(index, BY_FULL_NAME, turned, place);
        if (first == 0)
            add(index, BY_FIRST_NAME, word, place);
        if (first == 0 || first == words.count - 1)
            add(index, BY_HALF_NAME, word, place);
        free(turned);
        free(word);
    }
    words_release(&words);
}

/* "Participant 123", "Teilnehmer/in123" or the like in any script, but not a login such as s123. */
static void add_participant(struct roster_index *index, const char *cell, size_t place)
{
    size_t length = strcspn(cell, DIGITS);
    const char *number = cell + length;
    bool is_word = length >= 4 && !islower((unsigned char)*cell);
    if (!is_word || !*number || number[strspn(number, DIGITS)])
        return;
    char *word = text_copy(cell, length);
    index->rows[place].moodle_word = spelling_fold(word);
    add(index, BY_MOODLE_ID, number, place);
    free(word);
}

static char *make_real_name(const char *const cells[COLUMN_COUNT])
{
    const char *full = cells[COLUMN_FULL_NAME];
    const char *first = cells[COLUMN_FIRST_NAME], *last = cells[COLUMN_LAST_NAME];
    /* "Name" is the surname beside "Vorname", and "Nombre" the first name beside "Apellidos". */
    if (full && !first != !last && !strstr(full, first ? first : last)) {
        first = first ? first : full;
        last = last ? last : full;
    }
    if (first && last)
        return text_format("%s %s", first, last);
    if (!full)
        return first || last ? must(strdup(first ? first : last)) : NULL;
    const char *comma = strrchr(full, ',');
    if (!comma)
        return must(strdup(full));
    return text_format("%s %.*s", comma + 1 + strspn(comma + 1, " "), (int)(comma - full), full);
}

static void add_cell(struct roster_index *index, enum column column, const char *cell, size_t place)
{
    struct roster_row *row = &index->rows[place];
    if (column == COLUMN_LOGIN || column == COLUMN_CANVAS_ID)
        add_login(index, cell, place);
    if (column == COLUMN_CANVAS_ID && !cell[strspn(cell, DIGITS)]) {
        add(index, BY_CANVAS_ID, cell, place);
        row->has_canvas_id = true;
    }
    /* GitHub Classroom's identifier is often "Example, Ada". */
    if (column == COLUMN_LOGIN && strchr(cell, ' ') && !strpbrk(cell, DIGITS))
        add_real_name(index, cell, place);
    if (column == COLUMN_GROUP && !row->group) {
        add(index, BY_GROUP, cell, place);
        row->group = must(strdup(cell));
    }
}

static void add_student(struct roster_index *index, struct student *student, size_t place,
                        json_t *known)
{
    const char *cells[COLUMN_COUNT] = {0}, *heading;
    json_t *value;
    int number = 0;
    json_object_foreach (student->details, heading, value) {
        const char *cell = json_string_value(value);
        enum column column = column_of(known, heading);
        /* Moodle's number comes first, under a heading in the teacher's language. */
        bool is_first = number++ == 0;
        if (!cell || !*cell)
            continue;
        if (column != COLUMN_GROUP && (is_first || column == COLUMN_LOGIN) &&
            !index->rows[place].moodle_word)
            add_participant(index, cell, place);
        if (column == COLUMN_FULL_NAME && strchr(cell, '@'))
            column = COLUMN_LOGIN;
        add_cell(index, column, cell, place);
        cells[column] = cells[column] ? cells[column] : cell;
    }
    add(index, BY_ANY_NAME, student->name.text, place);
    student->real_name = make_real_name(cells);
    if (student->real_name) {
        add_real_name(index, student->real_name, place);
        unicode_make_printable(student->real_name);
    }
}

void roster_index_build(struct roster_index *index, struct students *students)
{
    *index = (struct roster_index){.rows = allocate((students->count + 1) * sizeof *index->rows),
                                   .count = students->count};
    for (enum roster_key key = 0; key < ROSTER_KEYS; key++)
        index->tables[key] = must(json_object());
    json_t *known = must(json_object());
    for (size_t i = 0; i < students->count; i++)
        add_student(index, &students->items[i], i, known);
    json_decref(known);
}

void roster_index_release(struct roster_index *index)
{
    for (enum roster_key key = 0; key < ROSTER_KEYS; key++)
        json_decref(index->tables[key]);
    for (size_t i = 0; i < index->count; i++) {
        free(index->rows[i].group);
        free(index->rows[i].moodle_word);
    }
    free(index->rows);
}

const json_t *roster_index_find(const struct roster_index *index, enum roster_key key,
                                const char *text)
{
    char *spelled = spell(key, text);
    const json_t *places = json_object_get(index->tables[key], spelled);
    free(spelled);
    return places;
}

bool places_hold(const json_t *places, size_t place)
{
    for (size_t i = 0; i < json_array_size(places); i++)
        if (place_at(places, i) == place)
            return true;
    return false;
}
