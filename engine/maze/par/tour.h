/* An order in which to call at the stops. The start is always first, and the end last. */
#ifndef MAZE_PAR_TOUR_H
#define MAZE_PAR_TOUR_H

#include "engine/maze/par/stops.h"

struct tour {
    const struct stops *stops;
    int *order; /* by place: the stop */
    int *place; /* by stop */
    int *legs;  /* by place: the steps to the next stop, at most */
};

/* Borrows stops. False when out of memory. Release it either way. */
bool tour_init(struct tour *tour, const struct stops *stops);
void tour_release(struct tour *tour);

/* Gives a new tour the order in which route comes upon the stops. */
void tour_follow(struct tour *tour, const struct route *route);

/* Leaves the best order, for up to PAR_EXACT_TREASURES. False when out of memory. */
bool tour_solve(struct tour *tour);
/* Leaves a good order, and never a worse one. False when out of memory. */
bool tour_improve(struct tour *tour);

/* From stop to stop by shortest ways. False if that outgrows the trail or the allowance. */
bool tour_walk(const struct tour *tour, struct trail *trail);

#endif
