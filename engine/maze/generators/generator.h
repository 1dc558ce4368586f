/* A way to lay out walls. Loops, treasures and the exit are added afterwards, alike for all.
 * A new generator is a file here and a row in spec.c. */
#ifndef MAZE_GENERATORS_GENERATOR_H
#define MAZE_GENERATORS_GENERATOR_H

#include "base/random.h"
#include "engine/maze/maze.h"

struct generator {
    const char *name;
    /* Digs connected floor into a maze that is all wall, leaves the border standing, and sets
     * start and start_origin. False when out of memory. */
    bool (*carve)(struct maze *maze, struct random *random);
    /* The floor tiles that every maze of this size is sure to have. */
    int (*least_floor)(int width, int height);
};

extern const struct generator generator_backtracker, generator_division, generator_dungeon,
    generator_kruskal, generator_prim, generator_wilson;

#endif
