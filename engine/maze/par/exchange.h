/* The one way in which a tour changes: cut two or three legs, and join the pieces otherwise. */
#ifndef MAZE_PAR_EXCHANGE_H
#define MAZE_PAR_EXCHANGE_H

#include "engine/maze/par/tour.h"

enum {
    EXCHANGE_MAX_ENDS = 6,
};

/* An end is one side of a leg: twice the leg's place, plus 1 for the later side. Ends 0 and 1 are
 * a leg to cut, as are 2 and 3, and 4 and 5.
 * New legs join end 1 to 2, 3 to 4, and the last to 0. */
struct exchange {
    int ends[EXCHANGE_MAX_ENDS];
    int steps[EXCHANGE_MAX_ENDS / 2]; /* of the new legs, in that order */
    int count;                        /* of ends */
};

static inline int tour_stop_at_end(const struct tour *tour, int end)
{
    return tour->order[(end + 1) / 2];
}

/* Whether it cuts different legs, and leaves one tour and no closed ring. */
bool exchange_is_sound(const struct exchange *exchange);
/* Returns how many stops had to be moved: none, unless it is sound. */
int exchange_apply(const struct exchange *exchange, struct tour *tour);

#endif
