#include "base/help.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    SCREEN_COLUMNS = 80,
    GAP = 2,
};

struct help_row {
    char name[48];
    const char *argument, *text;
    bool is_shown;
};

void help_list_add(struct help_list *list, const char *name, const char *argument, const char *text)
{
    list->rows = array_grow(list->rows, &list->capacity, list->count + 1, sizeof *list->rows);
    struct help_row *row = &list->rows[list->count++];
    *row = (struct help_row){.argument = argument ? argument : "", .text = text};
    snprintf(row->name, sizeof row->name, "%s", name);
}

/* A default in parentheses stays on one line. */
static int unbroken_length(const char *text)
{
    return (int)(*text == '(' ? strlen(text) : strcspn(text, " "));
}

static void show_row(struct help_row *row, int column, struct buffer *out)
{
    size_t start = out->length;
    buffer_printf(out, "  %s%s%s", row->name, *row->argument ? " " : "", row->argument);
    int used = (int)(out->length - start);
    int gap = int_max(column - used, GAP);
    for (const char *text = row->text; *text; text += strspn(text, " ")) {
        int length = unbroken_length(text);
        if (used + gap + length > SCREEN_COLUMNS) {
            buffer_add_byte(out, '\n');
            used = 0;
            gap = column;
        }
        buffer_printf(out, "%*s%.*s", gap, "", length, text);
        used += gap + length;
        text += length;
        gap = 1;
    }
    buffer_add_byte(out, '\n');
    row->is_shown = true;
}

void help_list_show(struct help_list *list, const struct help_group *group, struct buffer *out)
{
    buffer_printf(out, "\n%s:\n", group->title);
    for (const char *name = group->names; *name; name += strspn(name, " ")) {
        size_t length = strcspn(name, " ");
        for (size_t i = 0; i < list->count; i++) {
            struct help_row *row = &list->rows[i];
            if (!row->is_shown && strlen(row->name) == length &&
                memcmp(row->name, name, length) == 0)
                show_row(row, list->column, out);
        }
        name += length;
    }
    if (group->note)
        buffer_printf(out, "\n%s", group->note);
}

void help_list_show_all(struct help_list *list, const struct help_group *groups, struct buffer *out)
{
    for (const struct help_group *group = groups; group && group->title; group++)
        help_list_show(list, group, out);
}

void help_list_finish(struct help_list *list, const char *title, struct buffer *out)
{
    bool has_title = false;
    for (size_t i = 0; i < list->count; i++) {
        if (list->rows[i].is_shown)
            continue;
        if (!has_title)
            buffer_printf(out, "\n%s:\n", title);
        has_title = true;
        show_row(&list->rows[i], list->column, out);
    }
    free(list->rows);
    *list = (struct help_list){0};
}

void help_print(struct buffer *help, FILE *file)
{
    fputs(buffer_text(help), file);
    buffer_clear(help);
}
