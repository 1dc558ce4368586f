/* Mazes from files. A maze that is returned can be played to its end; free it with maze_free(). */
#ifndef MAZE_READ_H
#define MAZE_READ_H

#include <stdio.h>

#include "engine/maze/maze.h"

enum {
    MAZE_MAX_FILE_MIB = 64,
};

/* Zero is the default. */
struct maze_options {
    const char *format;       /* NULL: recognise it from the content */
    const char *start, *exit; /* "X,Y" in tiles, in place of the file's marks; or NULL */
    bool needs_no_goal;       /* it is for a mode that brings its own */
};

/* NULL, with the reason in error, if the maze is refused. */
struct maze *maze_read(const char *bytes, size_t length, const struct maze_options *options,
                       struct maze_error *error);
/* The same for what is left of file, which stays open. Gives up on endless or binary input. */
struct maze *maze_read_file(FILE *file, const struct maze_options *options,
                            struct maze_error *error);

/* Refuses options with which no file could be read, and names the one at fault. */
bool maze_options_check(const struct maze_options *options, struct maze_error *error);
/* NULL past the last. */
const char *maze_format_name(size_t index);

#endif
