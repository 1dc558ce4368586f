/* Distances in a maze, for one who knows the map. */
#ifndef MAZE_PATHS_H
#define MAZE_PATHS_H

#include "engine/maze/maze.h"

/* Steps from the start to the nearest treasure, or to the nearest exit if there are no treasures.
 * -1 when none can be reached, or out of memory. */
int maze_nearest(const struct maze *maze);

/* Visits every tile that can be reached from one place, nearest first. Five bytes a tile. */
struct flood;

/* Borrows maze, whose walls must stay as they are. NULL when out of memory. */
struct flood *flood_new(const struct maze *maze, struct point from);
void flood_free(struct flood *flood); /* accepts NULL */

/* Once all is visited: goes on from a tile that was not reached, to visit its region too. */
void flood_resume(struct flood *flood, struct point from);

/* The next tile. False when there are no more, and at is then left alone. */
bool flood_next(struct flood *flood, struct point *at);
/* How far away the latest tile was. */
int flood_steps(const struct flood *flood);
/* Visits all the rest, and returns the last tile: none is farther. */
struct point flood_finish(struct flood *flood);
/* After flood_finish(): whether there is a way to this tile of the maze. */
bool flood_reached(const struct flood *flood, struct point at);

#endif
