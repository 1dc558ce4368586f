/* A MAZE from a command line, on its way to a server. */
#ifndef ADMIN_MAZES_H
#define ADMIN_MAZES_H

#include "client/admin/call.h"
#include "protocol/rules.h"

struct maze_choice {
    const char *maze; /* a file, "-", a bundled maze's name or a spec; NULL for fresh ones */
    const char *format, *start, *exit;
};

/* Rows for a table of flags. */
/* clang-format off */
#define MAZE_CHOICE_FLAGS(choice) \
    {"format", "FORMAT", "read the file as this format (detected)", .text = &(choice)->format}, \
    {"start", "X,Y", "start on this tile, from 0,0 at the top left", .text = &(choice)->start}, \
    {"exit", "X,Y", "make this tile the only exit", .text = &(choice)->exit}
/* clang-format on */

/* A new object with only the rules that are given, since some defaults depend on the others and on
 * the maze. */
json_t *given_rules(const struct rules *rules);

/* Sets each of the named rules that has a text, or reports a mistake. names ends with NULL. */
bool rules_from_flags(struct call *call, const char *const *names, const char *const *texts,
                      struct rules *rules);

#endif
