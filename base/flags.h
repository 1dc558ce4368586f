/* Command lines, read the same way by every command of both programs. */
#ifndef PROTOCOL_FLAGS_H
#define PROTOCOL_FLAGS_H

#include "protocol/words.h"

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

struct command_line {
    const char *name;         /* "mazed check" */
    const char *synopsis;     /* "[--json] MAZE..." */
    const char *about;        /* whole lines */
    const char *examples;     /* whole lines, indented by two */
    const struct flag *flags; /* may be NULL; ends with a zeroed row */
    struct rules *rules;      /* if set, every room rule is a flag too */
    int min_operands, max_operands;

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
