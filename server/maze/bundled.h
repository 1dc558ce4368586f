/* The mazes of mazes/, compiled into the program. */
#ifndef MAZE_BUNDLED_H
#define MAZE_BUNDLED_H

#include "server/maze/maze.h"

struct bundled_maze {
    const char *name, *summary;
    const char *file; /* in mazes/ */
};

/* From easy to hard; NULL past the last. */
const struct bundled_maze *bundled_maze_at(size_t index);
/* NULL if there is none of that name. */
const struct bundled_maze *bundled_maze_find(const char *name);
/* A new maze, which the caller frees. NULL when out of memory. */
struct maze *bundled_maze_load(const struct bundled_maze *bundled, struct maze_error *error);

#endif
