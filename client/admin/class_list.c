#include "client/admin/class_list.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "client/admin/course_systems.h"
#include "client/admin/headings.h"
#include "client/admin/spreadsheet.h"
#include "client/admin/token_file.h"
#include "protocol/names.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define NOT_STUDENTS "studenttest,teststudent,total,totals,average,overallaverage,gesamt"

struct reader {
    const char *path;
    struct spreadsheet spreadsheet;
    const struct spreadsheet_row *first, *end; /* the students' rows */
    json_t *headings;
    int column, surname; /* what a name is made of; surname may be NO_COLUMN */
    bool may_shorten, knows_exports;
    json_t *lines; /* by the key of each name so far */
    int faults;
};

static PRINTF_LIKE(3, 4) void remark(const struct reader *self, const struct spreadsheet_row *row,
                                     const char *format, ...)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s:%d: ", self->path, row->line);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    unicode_make_printable((char *)buffer_text(&text));
    fprintf(stderr, "%s\n", text.bytes);
    buffer_clear(&text);
}

static int judge_heading(const char *cell, const void *wanted)
{
    return wanted && wording_is_same(cell, wanted) ? 100 : heading_likeness(cell);
}

static bool is_filled(const struct reader *self, int column)
{
    for (const struct spreadsheet_row *row = self->first; row < self->end; row++)
        if (*spreadsheet_cell(row, column))
            return true;
    return false;
}

static int find_column(const struct reader *self, enum heading heading)
{
    int participants = moodle_participant_column(&self->spreadsheet);
    for (int column = 0; column < self->spreadsheet.header->width; column++)
        if (heading_of(spreadsheet_cell(self->spreadsheet.header, column)) == heading &&
            column != participants && is_filled(self, column))
            return column;
    /* A worksheet for anonymous grading has nothing better. */
    return heading == HEADING_ID ? participants : NO_COLUMN;
}

static void choose_columns(struct reader *self)
{
    self->column = classroom_identifier_column(&self->spreadsheet);
    if (is_filled(self, self->column))
        return;
    int found[HEADING_UNKNOWN];
    enum heading best = HEADING_ID;
    for (int heading = HEADING_ID; heading >= 0; heading--) {
        found[heading] = find_column(self, heading);
        if (found[heading] != NO_COLUMN)
            best = heading;
    }
    self->column = found[best];
    self->may_shorten = best != HEADING_USERNAME && best != HEADING_ID;
    /* "Name" is the surname beside "Vorname", and "Nombre" the first name beside "Apellidos". */
    int first = found[HEADING_FIRST_NAME], last = found[HEADING_LAST_NAME];
    first = first == NO_COLUMN ? found[HEADING_FULL_NAME] : first;
    last = last == NO_COLUMN ? found[HEADING_FULL_NAME] : last;
    if (best >= HEADING_FULL_NAME && first != NO_COLUMN && last != NO_COLUMN && first != last) {
        self->column = first;
        self->surname = last;
    }
}

/* Our own files have the account under "name". A roster's columns beside it may have a "Name". */
static int account_column(const struct spreadsheet_row *header)
{
    static const char *const signs[][2] = {
        {"mu", "sigma"}, {"low", "high"}, {"name", TOKEN_COLUMN}};
    bool is_ours = false;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        is_ours |= spreadsheet_find(header, signs[i][0]) != NO_COLUMN &&
                   spreadsheet_find(header, signs[i][1]) != NO_COLUMN;
    for (int column = 0; is_ours && column < header->width; column++)
        if (strcmp(spreadsheet_cell(header, column), "name") == 0)
            return column;
    return is_ours ? spreadsheet_find(header, "name") : NO_COLUMN;
}

static bool settle_columns(struct reader *self, const char *wanted, struct error *error)
{
    const struct spreadsheet_row *header = self->spreadsheet.header;
    if (!wanted && self->knows_exports && account_column(header) != NO_COLUMN) {
        self->column = account_column(header);
        return true;
    }
    if (!wanted)
        choose_columns(self);
    if (!wanted && self->column == NO_COLUMN)
        return fail(error, ERROR_BAD_REQUEST,
                    "%s:%d: the columns for names are empty. Pick another with --column.",
                    self->path, header->line);
    const char *heading = wanted ? wanted : spreadsheet_cell(header, self->column);
    int count = 0;
    for (int column = 0; column < header->width; column++)
        if (wording_is_same(spreadsheet_cell(header, column), heading) && is_filled(self, column)) {
            self->column = column;
            count++;
        }
    if (wanted)
        self->may_shorten =
            heading_of(wanted) != HEADING_USERNAME && heading_of(wanted) != HEADING_ID;
    return count == 1 ||
           fail(error, ERROR_BAD_REQUEST, "%s:%d: %s \"%s\".", self->path, header->line,
                count ? "more than one column is headed" : "there is nothing in a column headed",
                heading);
}

/* Joins the words with _, and leaves out the punctuation that people's names have. */
static void add_words(struct buffer *name, const char *text, size_t length)
{
    bool is_new_word = true;
    for (const char *end = text + length; text < end; text++) {
        if (strncmp(text, "\u2019", 3) == 0) {
            text += 2;
        } else if (strchr(" \t\n,", *text)) {
            is_new_word = true;
        } else if (!strchr("'\"()", *text)) {
            if (is_new_word && name->length)
                buffer_add_byte(name, '_');
            buffer_add_byte(name, *text);
            is_new_word = false;
        }
    }
}

/* Whether word is in text, and is neither all of it nor part of a longer word. */
static bool has_word(const char *text, const char *word)
{
    const char *place = *word && strcmp(text, word) != 0 ? strstr(text, word) : NULL;
    return place && (place == text || place[-1] == ' ') && strchr(" ,", place[strlen(word)]);
}

static void spell_name(const char *text, const char *surname, struct buffer *name)
{
    /* One of two columns may hold the whole name already. */
    if (has_word(surname, text)) {
        text = surname;
        surname = "";
    } else if (has_word(text, surname)) {
        surname = "";
    }
    const char *at = strchr(text, '@'), *comma = *surname ? NULL : strrchr(text, ',');
    if (at) {
        const char *bracket = memrchr(text, '<', (size_t)(at - text));
        text = bracket ? bracket + 1 : text;
        add_words(name, text, (size_t)(at - text));
    } else if (comma) {
        add_words(name, comma, strlen(comma));
        add_words(name, text, (size_t)(comma - text));
    } else {
        add_words(name, text, strlen(text));
        add_words(name, surname, strlen(surname));
    }
}

/* Counts in NFC, so that a name is cut in one place however its accents were saved. */
static bool shorten(struct buffer *name)
{
    uint8_t *text = must(utf8proc_NFC((const uint8_t *)buffer_text(name)));
    size_t length = 0;
    for (int count = 0; text[length] && count < NAME_MAX_CHARACTERS; count++)
        length += (size_t)utf8proc_utf8class[text[length]];
    bool is_cut = text[length] != '\0';
    while (is_cut && length > 1 && strchr("_-.", text[length - 1]))
        length--;
    buffer_clear(name);
    buffer_add(name, text, length);
    free(text);
    return is_cut;
}

static bool make_name(const struct reader *self, const struct spreadsheet_row *row,
                      struct name *name, struct error *error)
{
    struct buffer text = {0};
    struct error why;
    spell_name(spreadsheet_cell(row, self->column), spreadsheet_cell(row, self->surname), &text);
    if (!text.length)
        return fail(error, ERROR_BAD_NAME, "no name in the column \"%s\"",
                    json_string_value(json_array_get(self->headings, (size_t)self->column)));
    bool is_cut = self->may_shorten && shorten(&text);
    bool is_name =
        name_parse(buffer_text(&text), name, &why) ||
        fail(error, ERROR_BAD_NAME, "\"%.100s\" will not do. %s", buffer_text(&text), why.message);
    if (is_name && is_cut)
        remark(self, row, "shortened to %s", name->text);
    buffer_clear(&text);
    return is_name;
}

static bool check_bare_row(const struct reader *self, const struct spreadsheet_row *row,
                           struct error *error)
{
    const char *cell = spreadsheet_cell(row, 0), *comma = strchr(cell, ',');
    bool is_surname_first = comma && comma[1] == ' ' && !strpbrk(comma + 1, ",@0123456789");
    if (row->width > 1 || strchr(cell, ';') || (comma && !is_surname_first))
        return fail(error, ERROR_BAD_REQUEST,
                    "several columns, but no known header; add one, or give --column");
    if (row == self->first && self->spreadsheet.count > 2 && row[1].is_apart && !row[2].is_apart)
        return fail(error, ERROR_BAD_REQUEST,
                    "a title or a student? Put the heading Name above the first student");
    return true;
}

static bool is_lone_identifier(const struct reader *self, const struct spreadsheet_row *row)
{
    const char *cell = spreadsheet_cell(row, classroom_identifier_column(&self->spreadsheet));
    return *cell && !strchr(cell, ' ');
}

static bool check_row(const struct reader *self, const struct spreadsheet_row *row,
                      struct error *error)
{
    const struct spreadsheet_row *header = self->spreadsheet.header;
    if (!header)
        return check_bare_row(self, row, error);
    if (row->width > (int)json_array_size(header->cells))
        return fail(error, ERROR_BAD_REQUEST,
                    "more cells than the header has; a cell with a separator needs quotes");
    /* In GitHub Classroom, that is a student who has yet to link an account. */
    if (row->is_apart && row->filled == 1 && header->filled > 1 && !is_lone_identifier(self, row))
        return fail(error, ERROR_BAD_REQUEST,
                    "a note or a student? Delete this row, or the empty one above it");
    return true;
}

static bool add_student(struct reader *self, const struct spreadsheet_row *row, json_t *students,
                        struct error *error)
{
    struct name name;
    if (!check_row(self, row, error) || !make_name(self, row, &name, error))
        return false;
    int earlier = (int)json_integer_value(json_object_get(self->lines, name.key));
    if (earlier)
        return fail(error, ERROR_NAME_TAKEN, "%s is also the name on line %d", name.text, earlier);
    json_object_set_new(self->lines, name.key, json_integer(row->line));
    json_t *details = spreadsheet_record(row, self->headings);
    /* The server keeps no token in the clear, even if the list is an earlier file of them. */
    json_object_del(details, TOKEN_COLUMN);
    json_object_del(details, OLD_TOKENS_COLUMN);
    json_array_append_new(students, json_pack("{ss si so}", "name", name.text, "line", row->line,
                                              "details", details));
    return true;
}

static bool is_student(const struct reader *self, const struct spreadsheet_row *row)
{
    const struct spreadsheet_row *header = self->spreadsheet.header;
    const char *start = spreadsheet_cell(row, 0);
    if (!header)
        return true;
    return !json_equal(row->cells, header->cells) && !wording_is_among(start, NOT_STUDENTS);
}

static bool read_students(struct reader *self, const char *wanted, struct class_list *list,
                          struct error *error)
{
    const struct spreadsheet_row *header = self->spreadsheet.header;
    if (self->spreadsheet.count == 0 ||
        header == &self->spreadsheet.rows[self->spreadsheet.count - 1])
        return fail(error, ERROR_BAD_REQUEST, "%s has no students.", self->path);
    if (wanted && !header)
        return fail(error, ERROR_BAD_REQUEST, "%s has no column \"%s\".", self->path, wanted);
    self->first = header ? header + 1 : self->spreadsheet.rows;
    self->end = self->spreadsheet.rows + self->spreadsheet.count;
    self->headings =
        header ? spreadsheet_headings(&self->spreadsheet) : json_pack("[s]", "Student");
    if (header && !settle_columns(self, wanted, error))
        return false;
    if (header) {
        json_array_append(list->columns, json_array_get(self->headings, (size_t)self->column));
        json_array_append(list->columns, json_array_get(self->headings, (size_t)self->surname));
    }
    for (const struct spreadsheet_row *row = self->spreadsheet.rows; row < self->end; row++) {
        /* Every export from Canvas has its extra rows, so they are not worth a remark. */
        if (row == header ||
            (header && row > header && canvas_is_extra_row(&self->spreadsheet, row)))
            continue;
        if (row < self->first || !is_student(self, row)) {
            remark(self, row, "left out, as %s",
                   row < self->first ? "it is above the header" : "it is not a student");
        } else if (!add_student(self, row, list->students, error)) {
            remark(self, row, "%s", error->message);
            self->faults++;
        }
    }
    if (self->faults)
        return fail(
            error, ERROR_BAD_REQUEST,
            "The class list was not taken. Mend %d %s, or take names from another --column.",
            self->faults, self->faults == 1 ? "row" : "rows");
    return json_array_size(list->students) > 0 ||
           fail(error, ERROR_BAD_REQUEST, "%s has no students.", self->path);
}

static bool read_list(struct class_list *list, const char *path, const char *column,
                      bool knows_exports, struct error *error)
{
    *list = (struct class_list){.students = must(json_array()), .columns = must(json_array())};
    struct reader self = {.path = path,
                          .surname = NO_COLUMN,
                          .may_shorten = true,
                          .knows_exports = knows_exports,
                          .lines = must(json_object())};
    bool is_read = spreadsheet_read(&self.spreadsheet, path, judge_heading, column, error) &&
                   read_students(&self, column, list, error);
    spreadsheet_release(&self.spreadsheet);
    json_decref(self.headings);
    json_decref(self.lines);
    return is_read;
}

bool class_list_read(struct class_list *list, const char *path, const char *column,
                     struct error *error)
{
    return read_list(list, path, column, false, error);
}

bool class_list_read_accounts(struct class_list *list, const char *path, const char *column,
                              struct error *error)
{
    return read_list(list, path, column, true, error);
}

void class_list_release(struct class_list *list)
{
    json_decref(list->students);
    json_decref(list->columns);
}
