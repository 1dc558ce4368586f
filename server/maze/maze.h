/* The grid. A maze never changes once it is made, so rounds and threads may share one. */
#ifndef MAZE_MAZE_H
#define MAZE_MAZE_H

#include "protocol/types.h"

enum {
    MAZE_MAX_SIDE = 4096,
};

struct maze {
    int width, height;
    struct point start;
    int treasures, exits;
    const char *format;       /* static: the format it was read as, or its generator's name */
    const char *start_origin; /* static: where the start came from, as in "the entrance" */
    char tiles[];             /* row by row: TILE_WALL, TILE_FLOOR, TILE_TREASURE or TILE_EXIT */
};

/* Why there is no maze. Line and column count from 1, and are 0 where no place is to blame. */
struct maze_error {
    int line, column;
    char message[256]; /* printable UTF-8, safe to show on a terminal */
};

/* All wall. NULL when out of memory. */
struct maze *maze_new(int width, int height);
void maze_free(struct maze *maze); /* accepts NULL */

static inline bool maze_contains(const struct maze *maze, struct point at)
{
    return at.x >= 0 && at.y >= 0 && at.x < maze->width && at.y < maze->height;
}

/* Everything outside the maze is wall. */
static inline char maze_tile(const struct maze *maze, struct point at)
{
    return maze_contains(maze, at) ? maze->tiles[at.y * maze->width + at.x] : (char)TILE_WALL;
}

#endif
