/* What MAZE on a command line stands for: a file, "-", a bundled maze's name, or a spec. */
#ifndef CLI_MAZE_ARGUMENT_H
#define CLI_MAZE_ARGUMENT_H

#include "server/maze/read.h"
#include "server/maze/spec.h"

struct maze_choice {
    struct maze **mazes;
    size_t count; /* 0: generate from spec */
    struct maze_spec spec;
};

/* A file wins over a bundled maze of the same name, and NULL stands for the default spec. After a
 * failure, choice holds nothing. */
bool maze_argument_open(const char *argument, const struct maze_options *options,
                        struct maze_choice *choice, struct maze_error *error);
void maze_choice_free(struct maze_choice *choice); /* accepts a zeroed choice */

/* A copy that is safe to print, since a file's name can hold anything. The caller frees it. */
char *maze_argument_label(const char *argument);
/* One line: "FILE:LINE:COLUMN: cause", or "FILE: cause" where no place is to blame. */
void maze_error_print(FILE *out, const char *argument, const struct maze_error *error);

#endif
