/* Command lines, read the same way by every command of both programs. */
#ifndef BASE_FLAGS_H
#define BASE_FLAGS_H

#include "base/help.h"
#include "base/words.h"

enum {
    EXIT_USAGE = 2,
    FLAGS_GO_ON = -1,
    ANY_NUMBER = -1,
};

/* Set one of on, text and number: it receives the value, and is left alone otherwise. */
struct flag {
    const char *name;     /* without the dashes */
    const char *argument; /* as --help shows it; NULL for a flag that takes none */
    const char *help;
    bool *on;
    const char **text;
    int *number;
    int low, high;
    int *count; /* if set, the flag may be repeated, and text is an array with room for argc */
};

/* Flags that are rows of somebody else's table. Their names may have _ for -. */
struct flag_table {
    const struct help_group *groups;
    void *target;
    /* Fills in name, argument and help. False past the last. */
    bool (*describe)(size_t index, struct flag *flag);
    /* What the flag means by itself, if next (which may be NULL) is no value for it; or NULL. */
    const char *(*bare_value)(size_t index, const char *next);
    /* value may be NULL. If it is refused, says what would be accepted. */
    bool (*set)(void *target, size_t index, const char *value, char *accepted, size_t size);
};

struct command_line {
    const char *name;         /* "mazed check" */
    const char *synopsis;     /* "[--json] MAZE..." */
    const char *about;        /* whole lines */
    const char *examples;     /* whole lines, indented by two */
    const struct flag *flags; /* may be NULL; ends with a zeroed row */
    struct flag_table table;  /* zeroed if there is none */
    int min_operands, max_operands;

    /* For a long help; both may be NULL. It shows the first group, the examples, more, the other
     * groups, and then the table's. */
    const struct help_group *groups;
    const char *more; /* whole lines, the first of them empty */

    /* Results. */
    char **operands; /* inside argv, ending with NULL */
    int operand_count;
};

/* Reads argv from 1 on, and may reorder it. Flags may follow operands, up to a "--". Returns
 * FLAGS_GO_ON, or the exit status once it has printed help, the version or a mistake. */
int flags_parse(struct command_line *line, int argc, char **argv);

/* Sets a flag that takes a value. False if that is out of range. */
bool flag_set(const struct flag *flag, const char *value);

/* Prints a mistake that only the command can see. Returns EXIT_USAGE. */
int flags_mistake(const struct command_line *line, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same, for a word that names no "command" or other kind of thing. choices may be NULL. */
int flags_no_such(const char *program, const char *kind, const struct guess *guess,
                  const char *choices);

#endif
