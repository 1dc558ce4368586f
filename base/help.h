/* The layout of --help: rows under headings, within 80 columns. The man pages and completion read
 * it too: a row is indented by two, and its further lines by more. */
#ifndef BASE_HELP_H
#define BASE_HELP_H

#include "base/buffer.h"

#include <stdio.h>

#define MAIN_FLAGS "Main flags (defaults in parentheses)"

/* Rows are picked by name, since one group may draw on several tables, and commands that share a
 * table group it differently. A list of groups ends with a zeroed one. */
struct help_group {
    const char *title;
    const char *names; /* "--port --bind" */
    const char *note;  /* whole lines, to follow the rows; may be NULL */
};

/* Rows that have yet to be shown. Start with all but column zeroed. */
struct help_list {
    int column; /* where the texts begin */
    struct help_row *rows;
    size_t count, capacity;
};

/* argument may be NULL. text is borrowed. */
void help_list_add(struct help_list *list, const char *name, const char *argument,
                   const char *text);
/* Shows the rows that the group names, except those that an earlier one has shown. */
void help_list_show(struct help_list *list, const struct help_group *group, struct buffer *out);
/* The same for a list of groups, which may be NULL. */
void help_list_show_all(struct help_list *list, const struct help_group *groups,
                        struct buffer *out);
/* Shows any rows that are left, so that none can go missing, and frees the list. */
void help_list_finish(struct help_list *list, const char *title, struct buffer *out);

/* Writes and clears a finished help. */
void help_print(struct buffer *help, FILE *file);

#endif
