/* Seats a lineup at a venue, and plays the contest to its end. */
#ifndef ARENA_BOUT_H
#define ARENA_BOUT_H

#include "client/arena/lineup.h"
#include "client/arena/venue.h"

/* Shows progress and the bots' faults on standard error. Breaking base's loop interrupts it. No
 * bot is left running when it returns. */
bool bout_play(struct event_base *base, struct venue *venue, const struct lineup *lineup,
               int move_seconds, struct error *error);

#endif
