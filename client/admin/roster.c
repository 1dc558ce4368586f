/* maze admin roster: an account and a token for each student in a class list. */
#include "base/memory.h"
#include "base/unicode.h"
#include "client/admin/class_list.h"
#include "client/admin/columns.h"
#include "client/admin/subcommands.h"
#include "client/admin/token_file.h"

#include <stdlib.h>
#include <string.h>

static void say_columns(const json_t *columns, FILE *out)
{
    struct buffer text = {0};
    for (size_t i = 0; i < json_array_size(columns); i++)
        buffer_printf(&text, "%s\"%s\"", i ? " and " : "",
                      json_string_value(json_array_get(columns, i)));
    if (text.length) {
        unicode_make_printable((char *)buffer_text(&text));
        fprintf(out, "Names are from %s.\n", text.bytes);
    } else {
        fputs("There is no header, so each line is a name.\n", out);
    }
    buffer_clear(&text);
}

static void show_plan(const json_t *summary)
{
    static const struct column columns[] = {{"LINE", "line"}, {"NAME", "name"}, {0}};
    const json_t *students = json_object_get(summary, "students");
    columns_print(columns, students);
    say_columns(json_object_get(summary, "columns"), stdout);
    printf("Students: %zu. Nothing was imported.\n", json_array_size(students));
}

static json_t *summarise(const struct class_list *list)
{
    return json_pack("{sO sO}", "columns", list->columns, "students", list->students);
}

/* Returns an answer for each student, in order, or NULL. */
static json_t *enrol(struct call *call, json_t *students)
{
    struct buffer upload = {0};
    char *text = must(json_dumps(students, JSON_COMPACT));
    buffer_add_text(&upload, text);
    free(text);
    size_t size = 0;
    FILE *reply = must(open_memstream(&text, &size));
    bool is_answered =
        admin_upload(call->admin, &upload, &call->error) &&
        admin_receive(call->admin, admin_request("roster"), reply, &call->error) >= 0;
    fclose(reply);
    json_t *answers = is_answered ? json_loadb(text, size, 0, NULL) : NULL;
    free(text);
    buffer_clear(&upload);
    if (json_array_size(answers) == json_array_size(students))
        return answers;
    if (is_answered)
        fail(&call->error, ERROR_UNAVAILABLE, "The server's answer does not match the roster.");
    json_decref(answers);
    return NULL;
}

/* Returns how many accounts are new. */
static size_t note_answers(json_t *students, const json_t *answers, json_t *rows)
{
    size_t made = 0;
    for (size_t i = 0; i < json_array_size(students); i++) {
        json_t *student = json_array_get(students, i), *answer = json_array_get(answers, i);
        const char *name = field_text(student, "name"), *token = field_text(answer, "token");
        bool has_token = token_file_put(rows, name, json_object_get(student, "details"), token);
        json_object_set(student, "was", json_object_get(answer, "was"));
        made += *token != '\0';
        if (strcmp(field_text(answer, "was"), "registered") == 0)
            fprintf(stderr,
                    "Warning: %s was registered before, perhaps by someone else. To take the name "
                    "back: maze admin token %s\n",
                    name, name);
        else if (!has_token)
            fprintf(stderr, "%s keeps a token that is not in this file.\n", name);
    }
    return made;
}

static bool save_tokens(struct call *call, json_t *rows, struct atomic_file *file)
{
    token_file_write(rows, file->out);
    if (atomic_file_commit(file, &call->error))
        return true;
    fputs("The accounts are made, but their tokens could not be saved. Keep this copy:\n", stderr);
    token_file_write(rows, stderr);
    return false;
}

static bool report(struct call *call, const struct class_list *list, size_t made, const char *path)
{
    if (call->json)
        return call_show(call, summarise(list), NULL);
    bool is_piped = strcmp(path, "-") == 0;
    FILE *out = is_piped ? stderr : stdout;
    say_columns(list->columns, out);
    fprintf(out, "Accounts: %zu new, %zu already there.\n", made,
            json_array_size(list->students) - made);
    if (!is_piped)
        printf("The tokens are in %s.\n", path);
    return true;
}

static bool import(struct call *call, const struct class_list *list, const char *path)
{
    json_t *rows = token_file_read(path, &call->error), *answers = NULL;
    struct atomic_file file;
    bool is_done = false;
    if (rows && call_connect(call) && atomic_file_begin(&file, path, FILE_PRIVATE, &call->error)) {
        /* The mark tells Excel that this is UTF-8, and writing it finds a full disk in time. */
        if (!file.stream)
            fputs("\ufeff", file.out);
        if (atomic_file_flush(&file, &call->error))
            answers = enrol(call, list->students);
        if (answers) {
            size_t made = note_answers(list->students, answers, rows);
            is_done = save_tokens(call, rows, &file) && report(call, list, made, path);
        } else {
            atomic_file_abort(&file);
        }
    }
    json_decref(answers);
    json_decref(rows);
    return is_done;
}

static const char *default_out(const char *roster, struct buffer *path)
{
    if (strcmp(roster, "-") == 0)
        return "tokens.csv";
    const char *dot = strrchr(roster, '.');
    buffer_add(path, roster, dot && !strchr(dot, '/') ? (size_t)(dot - roster) : strlen(roster));
    buffer_add_text(path, "-tokens.csv");
    return buffer_text(path);
}

bool run_roster(struct call *call)
{
    const char *out = NULL, *column = NULL;
    bool is_dry = false;
    const struct flag flags[] = {
        {"out", "FILE", "where the tokens go (class-tokens.csv for class.csv)", .text = &out},
        {"column", "NAME", "make the accounts' names from this column (chosen)", .text = &column},
        {"dry-run", NULL, "only show the names; needs no server", .on = &is_dry},
        {0},
    };
    if (!call_parse(call, flags, NULL))
        return false;
    if (call->json && out && strcmp(out, "-") == 0)
        return call_mistake(call, "--json and --out - cannot share standard output");
    const char *roster = call->line.operands[0];
    struct buffer path = {0};
    struct class_list list;
    bool is_done = class_list_read(&list, roster, column, &call->error) &&
                   (is_dry ? call_show(call, summarise(&list), show_plan)
                           : import(call, &list, out ? out : default_out(roster, &path)));
    class_list_release(&list);
    buffer_clear(&path);
    return is_done;
}
