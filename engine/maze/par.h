/* Par: the fewest steps in which a player who knew the map could finish a race, by taking every
 * treasure and then, if the maze has exits, reaching one. What is out of reach is left out.
 * Any thread may call these, and one maze gives the same answer on every platform. */
#ifndef MAZE_PAR_H
#define MAZE_PAR_H

#include "engine/maze/maze.h"

enum {
    PAR_EXACT_TREASURES = 15,
};

struct par {
    int64_t steps;
    bool is_exact; /* else the length of a good route: there are too many treasures to be sure */
};

struct route {
    struct par par;
    uint8_t *directions; /* par.steps of enum direction, from the start */
};

/* A way to call the work off. It is asked often, and once on it must stay on. */
struct brake {
    bool (*is_on)(void *context);
    void *context;
};

/* False when out of memory. */
bool maze_par(const struct maze *maze, struct par *par);
/* Also gives up, and returns false, soon after the brake comes on. */
bool maze_par_unless(const struct maze *maze, const struct brake *brake, struct par *par);
/* Whether par is sure to take no more than some tens of milliseconds. */
bool maze_par_is_quick(const struct maze *maze);

/* False when out of memory, and there is then nothing to release. */
bool maze_par_route(const struct maze *maze, struct route *route);
void route_release(struct route *route);

#endif
