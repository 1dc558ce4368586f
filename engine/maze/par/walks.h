/* Two ways to a first route, which need no memory for each treasure. */
#ifndef MAZE_PAR_WALKS_H
#define MAZE_PAR_WALKS_H

#include "engine/maze/par/search.h"

/* The best route that keeps to the tree of shortest ways from the start, and so the best of all in
 * a maze without loops. Takes the search as search_init() left it. False when out of memory. */
bool walk_tree(struct search *search, struct route *route);

/* Always on to the nearest treasure. False if that outgrows the trail or the allowance. */
bool walk_nearest_first(struct search *search, struct trail *trail);

#endif
