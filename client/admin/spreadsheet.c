#include "client/admin/spreadsheet.h"

#include "base/encoding.h"
#include "base/memory.h"
#include "client/admin/files.h"
#include "client/admin/headings.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

enum {
    TITLE_MAX_ROWS = 30
};

static bool begins(const struct buffer *bytes, const char *mark)
{
    return bytes->length >= strlen(mark) && memcmp(bytes->bytes, mark, strlen(mark)) == 0;
}

/* Leaves one kind of line ending and of space, and nothing that is invisible. */
static void tidy(const char *rest, struct buffer *text)
{
    static const struct {
        const char *from, *to;
    } swaps[] = {{"\r\n", "\n"},  {"\r", "\n"},    {"\u00a0", " "},
                 {"\u202f", " "}, {"\u3000", " "}, {"\ufeff", ""},
                 {"\u200b", ""},  {"\x1a", ""},    {0}};
    while (*rest) {
        int i = 0;
        while (swaps[i].from && strncmp(rest, swaps[i].from, strlen(swaps[i].from)) != 0)
            i++;
        if (swaps[i].from) {
            buffer_add_text(text, swaps[i].to);
            rest += strlen(swaps[i].from);
        } else {
            buffer_add_byte(text, *rest++);
        }
    }
    buffer_add_byte(text, '\n');
}

static bool decode(struct buffer *bytes, const char *path, struct buffer *text, struct error *error)
{
    if (begins(bytes, "PK\3\4") || begins(bytes, "\xd0\xcf\x11\xe0"))
        return fail(error, ERROR_BAD_REQUEST, "%s is a workbook. Save it as CSV first.", path);
    const char *start = buffer_text(bytes);
    struct decoded raw =
        encoding_decode(encoding_of_mark(start, bytes->length), start, bytes->length);
    bool is_text = raw.is_exact && strlen(raw.text) == raw.length;
    if (is_text)
        tidy(raw.text, text);
    free(raw.text);
    return is_text ||
           fail(error, ERROR_BAD_REQUEST, "%s is not text in UTF-8, UTF-16 or Windows-1252.", path);
}

struct reading {
    struct spreadsheet spreadsheet;
    struct spreadsheet_row row; /* so far; its line is 0 between rows */
    int broken_line;            /* of a quote that is not closed */
    int score;                  /* of the header */
};

static void add_cell(void *bytes, size_t length, void *context)
{
    struct spreadsheet_row *row = &((struct reading *)context)->row;
    const char *text = length ? bytes : "";
    /* ="007" is how exports keep a spreadsheet from dropping the zeros. */
    if (length >= 3 && memcmp(text, "=\"", 2) == 0 && text[length - 1] == '"') {
        text += 2;
        length -= 3;
    }
    for (; length && strchr(" \t\n", *text); length--)
        text++;
    while (length && strchr(" \t\n", text[length - 1]))
        length--;
    if (!row->cells)
        row->cells = must(json_array());
    json_array_append_new(row->cells, must(json_stringn_nocheck(text, length)));
    if (length) {
        row->width = (int)json_array_size(row->cells);
        row->filled++;
    }
}

static void end_row(int ending, void *context)
{
    (void)ending;
    struct reading *self = context;
    struct spreadsheet *spreadsheet = &self->spreadsheet;
    if (self->row.filled) {
        spreadsheet->rows = array_grow(spreadsheet->rows, &spreadsheet->capacity,
                                       spreadsheet->count + 1, sizeof self->row);
        spreadsheet->rows[spreadsheet->count++] = self->row;
    } else {
        json_decref(self->row.cells);
    }
    self->row = (struct spreadsheet_row){.is_apart = !self->row.filled};
}

static void split(struct reading *self, const char *text, int line, char separator)
{
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)separator);
    for (size_t length; *text; text += length, line++) {
        length = strcspn(text, "\n") + 1;
        /* A stray quote is harmless within a line, but across lines it would swallow rows. */
        csv_set_opts(&parser, CSV_REPALL_NL | (self->row.line ? CSV_STRICT : 0));
        if (!self->row.line)
            self->row.line = line;
        if (csv_parse(&parser, text, length, add_cell, end_row, self) != length)
            break;
    }
    self->broken_line = self->row.line;
    json_decref(self->row.cells);
    csv_free(&parser);
}

static void find_header(struct reading *self, heading_judge *judge, const void *context)
{
    struct spreadsheet *spreadsheet = &self->spreadsheet;
    for (size_t i = 0; i < spreadsheet->count && i <= TITLE_MAX_ROWS; i++) {
        const struct spreadsheet_row *row = &spreadsheet->rows[i];
        int score = 0;
        for (int column = 0; column < row->width; column++)
            score += 2 * judge(spreadsheet_cell(row, column), context);
        /* Of two that are as good, one that stands alone is a title. */
        score += score && row->filled > 1;
        if (score > self->score) {
            self->score = score;
            spreadsheet->header = row;
        }
    }
}

static struct reading best_reading(const char *text, heading_judge *judge, const void *context)
{
    char separators[] = "\t;,";
    const char *hint = text + (*text == '"');
    bool has_hint = strncasecmp(hint, "sep=", 4) == 0 && hint[4] > 0 && hint[4] != '\n';
    if (has_hint) {
        snprintf(separators, sizeof separators, "%c", hint[4]);
        text += strcspn(text, "\n") + 1;
    }
    struct reading best = {.score = -1};
    for (const char *separator = separators; *separator; separator++) {
        struct reading next = {0};
        split(&next, text, 1 + has_hint, *separator);
        find_header(&next, judge, context);
        bool is_better = next.score > best.score;
        spreadsheet_release(is_better ? &best.spreadsheet : &next.spreadsheet);
        if (is_better)
            best = next;
    }
    return best;
}

bool spreadsheet_read(struct spreadsheet *spreadsheet, const char *path, heading_judge *judge,
                      const void *context, struct error *error)
{
    struct buffer bytes = {0}, text = {0};
    struct reading reading = {0};
    bool is_text = read_file(path, "a roster", &bytes, error) && decode(&bytes, path, &text, error);
    if (is_text)
        reading = best_reading(buffer_text(&text), judge, context);
    buffer_clear(&bytes);
    buffer_clear(&text);
    *spreadsheet = reading.spreadsheet;
    return is_text &&
           (!reading.broken_line || fail(error, ERROR_BAD_REQUEST, "%s:%d: a quote is not closed",
                                         path, reading.broken_line));
}

struct spreadsheet spreadsheet_of_export(const char *text)
{
    struct reading reading = {0};
    struct buffer tidied = {0};
    tidy(text, &tidied);
    split(&reading, buffer_text(&tidied), 1, ',');
    buffer_clear(&tidied);
    reading.spreadsheet.header = reading.spreadsheet.rows;
    return reading.spreadsheet;
}

void spreadsheet_release(struct spreadsheet *spreadsheet)
{
    for (size_t i = 0; i < spreadsheet->count; i++)
        json_decref(spreadsheet->rows[i].cells);
    free(spreadsheet->rows);
    *spreadsheet = (struct spreadsheet){0};
}

const char *spreadsheet_cell(const struct spreadsheet_row *row, int column)
{
    const char *text = json_string_value(json_array_get(row->cells, (size_t)column));
    return text ? text : "";
}

int spreadsheet_find(const struct spreadsheet_row *row, const char *phrases)
{
    for (int column = 0; column < row->width; column++)
        if (wording_is_among(spreadsheet_cell(row, column), phrases))
            return column;
    return NO_COLUMN;
}

json_t *spreadsheet_headings(const struct spreadsheet *spreadsheet)
{
    json_t *headings = must(json_array()), *seen = must(json_object());
    for (int column = 0; column < (int)json_array_size(spreadsheet->header->cells); column++) {
        struct buffer name = {0};
        const char *cell = spreadsheet_cell(spreadsheet->header, column);
        bool is_used = *cell;
        for (size_t i = 0; i < spreadsheet->count && !is_used; i++)
            is_used = &spreadsheet->rows[i] > spreadsheet->header &&
                      *spreadsheet_cell(&spreadsheet->rows[i], column);
        if (*cell)
            buffer_add_text(&name, cell);
        else
            buffer_printf(&name, "column %d", column + 1);
        while (json_object_get(seen, buffer_text(&name)))
            buffer_printf(&name, " %d", column + 1);
        json_object_set_new(seen, buffer_text(&name), json_true());
        json_array_append_new(headings, is_used ? json_string(buffer_text(&name)) : json_null());
        buffer_clear(&name);
    }
    json_decref(seen);
    return headings;
}

json_t *spreadsheet_record(const struct spreadsheet_row *row, const json_t *headings)
{
    json_t *record = must(json_object());
    for (int column = 0; column < (int)json_array_size(headings); column++) {
        const char *heading = json_string_value(json_array_get(headings, (size_t)column));
        if (heading)
            json_object_set_new(record, heading, json_string(spreadsheet_cell(row, column)));
    }
    return record;
}
