/* The mazes of mazes/, compiled into the program. */
#ifndef MAZE_BUNDLED_H
#define MAZE_BUNDLED_H

#include "engine/maze/read.h"

struct bundled_maze {
    const char *name;
    const char *file; /* in mazes/ */
};

/* From easy to hard; NULL past the last. */
const struct bundled_maze *bundled_maze_at(size_t index);
/* NULL if there is none of that name. */
const struct bundled_maze *bundled_maze_find(const char *name);
/* A new maze, which the caller frees. NULL when out of memory. */
struct maze *bundled_maze_load(const struct bundled_maze *bundled, struct maze_error *error);
/* The same with the start and exit of options, whose format is ignored. They may be refused. */
struct maze *bundled_maze_read(const struct bundled_maze *bundled, struct maze_options options,
                               struct maze_error *error);

#endif
