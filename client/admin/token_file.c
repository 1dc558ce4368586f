#include "client/admin/token_file.h"

#include "base/csv.h"
#include "base/memory.h"
#include "client/admin/spreadsheet.h"
#include "protocol/message.h"
#include "protocol/names.h"

#include <string.h>
#include <sys/stat.h>

#define NAME_COLUMN "name"

static int judge_heading(const char *cell, const void *context)
{
    (void)context;
    return strcmp(cell, NAME_COLUMN) == 0 || strcmp(cell, TOKEN_COLUMN) == 0;
}

/* A row that repeats a name, or has none, is kept under its line, which is no name's key. */
static void keep_row(json_t *rows, json_t *record, int line)
{
    const char *text = field_text(record, NAME_COLUMN);
    struct name name;
    if (!name_parse(text + (*text == '\''), &name, &(struct error){0}) ||
        json_object_get(rows, name.key))
        snprintf(name.key, sizeof name.key, "line %d", line);
    json_object_set_new(rows, name.key, record);
}

static bool keep_rows(json_t *rows, const struct spreadsheet *spreadsheet)
{
    if (!spreadsheet->header || spreadsheet->header != spreadsheet->rows)
        return spreadsheet->count == 0;
    json_t *headings = spreadsheet_headings(spreadsheet),
           *columns = spreadsheet_record(spreadsheet->header, headings);
    bool is_ours = json_object_get(columns, NAME_COLUMN) && json_object_get(columns, TOKEN_COLUMN);
    for (size_t i = 1; is_ours && i < spreadsheet->count; i++) {
        is_ours = spreadsheet->rows[i].width <= (int)json_array_size(headings);
        keep_row(rows, spreadsheet_record(&spreadsheet->rows[i], headings),
                 spreadsheet->rows[i].line);
    }
    json_decref(columns);
    json_decref(headings);
    return is_ours;
}

json_t *token_file_read(const char *path, struct error *error)
{
    json_t *rows = must(json_object());
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return rows;
    struct spreadsheet spreadsheet;
    bool is_read = spreadsheet_read(&spreadsheet, path, judge_heading, NULL, error) &&
                   (keep_rows(rows, &spreadsheet) ||
                    fail(error, ERROR_BAD_REQUEST,
                         "%s exists, and is not a file of tokens. Pick another --out.", path));
    spreadsheet_release(&spreadsheet);
    if (!is_read)
        json_decref(rows);
    return is_read ? rows : NULL;
}

static const char *key_of(const char *name, struct name *parsed)
{
    return name_parse(name, parsed, &(struct error){0}) ? parsed->key : name;
}

/* It may still be good on another server. */
static void add_old_token(json_t *row, const char *token)
{
    const char *older = field_text(row, OLD_TOKENS_COLUMN);
    if (!strstr(older, token))
        json_object_set_new(row, OLD_TOKENS_COLUMN,
                            json_sprintf("%s%s%s", token, *older ? " " : "", older));
}

static void set_token(json_t *row, const char *token)
{
    const char *old = field_text(row, TOKEN_COLUMN);
    if (*old && strcmp(old, token) != 0)
        add_old_token(row, old);
    json_object_set_new(row, TOKEN_COLUMN, json_string(token));
}

const char *token_file_token(const json_t *rows, const char *name)
{
    return field_text(json_object_get(rows, key_of(name, &(struct name){0})), TOKEN_COLUMN);
}

void token_file_set_aside(json_t *rows, const char *name, const char *token)
{
    if (strcmp(token, token_file_token(rows, name)) != 0)
        add_old_token(json_object_get(rows, key_of(name, &(struct name){0})), token);
}

void token_file_remove(json_t *rows, const char *name)
{
    json_object_del(rows, key_of(name, &(struct name){0}));
}

bool token_file_put(json_t *rows, const char *name, json_t *details, const char *token)
{
    struct name parsed;
    const char *key = key_of(name, &parsed);
    if (!json_object_get(rows, key))
        json_object_set_new(rows, key, must(json_object()));
    json_t *row = json_object_get(rows, key), *value;
    const char *heading;
    json_object_foreach (details, heading, value)
        json_object_set(row, strcmp(heading, NAME_COLUMN) == 0 ? "name in roster" : heading, value);
    json_object_set_new(row, NAME_COLUMN, json_string(name));
    if (*token)
        set_token(row, token);
    return *field_text(row, TOKEN_COLUMN);
}

/* Without a row, writes the header. */
static void write_row(json_t *columns, const json_t *row, FILE *out)
{
    for (void *each = json_object_iter(columns); each;) {
        const char *heading = json_object_iter_key(each);
        each = json_object_iter_next(columns, each);
        csv_put(out, row ? field_text(row, heading) : heading, !each);
    }
}

void token_file_write(json_t *rows, FILE *out)
{
    json_t *columns = must(json_object()), *row;
    const char *key;
    json_object_foreach (rows, key, row)
        json_object_update_missing(columns, row);
    for (const char *const *last = (const char *[]){NAME_COLUMN, TOKEN_COLUMN, NULL}; *last;
         last++) {
        json_object_del(columns, *last);
        json_object_set_new(columns, *last, json_null());
    }
    write_row(columns, NULL, out);
    json_object_foreach (rows, key, row)
        write_row(columns, row, out);
    json_decref(columns);
}
