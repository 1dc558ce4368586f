/* The places that a route must call at, and how far apart they are. Stop 0 is the start, the
 * treasures follow in reading order, and the last stop is the end: whichever exit is nearest, or
 * no distance from anywhere in a maze that has none. */
#ifndef MAZE_PAR_STOPS_H
#define MAZE_PAR_STOPS_H

#include "engine/maze/par/search.h"

enum {
    NEIGHBOURS = 8,
};

struct neighbour {
    int stop, steps;
};

struct stops {
    struct search *search;
    int count, end;
    int *tiles;  /* by stop, but for the end */
    int *to_end; /* by stop */
    /* By stop: the nearest others, in order. Unused places are FAR away. */
    struct neighbour (*neighbours)[NEIGHBOURS];
    /* Every distance, row by row, where that is affordable: always, for an exact par. Else NULL. */
    int *table;
};

/* Borrows search. False when out of memory or stopped. Release it either way. */
bool stops_init(struct stops *stops, struct search *search);
void stops_release(struct stops *stops);

/* The stop on a treasure's tile. */
int stops_at(const struct stops *stops, int tile);

/* The steps between two stops if they are under limit, else any number that is not. Without a
 * table it may miss a way that takes more than max_tiles of searching to find. */
int stops_distance(const struct stops *stops, int from, int to, int limit, int max_tiles);

#endif
