/* maze admin roster: an account and a token for each student in a class list. */
#include "base/unicode.h"
#include "client/admin/class_list.h"
#include "client/admin/columns.h"
#include "client/admin/roster_import.h"
#include "client/admin/subcommands.h"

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
    size_t made = 0;
    return roster_import(call, list->students, path, &made) && report(call, list, made, path);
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
        {"column", "NAME", "make the accounts' names from this column (detected)", .text = &column},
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
