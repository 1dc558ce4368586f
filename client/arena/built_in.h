/* A built-in bot in a seat of the arena. */
#ifndef ARENA_BUILT_IN_H
#define ARENA_BUILT_IN_H

#include "client/arena/arena_round.h"
#include "engine/strategies/strategy.h"

struct built_in {
    struct arena_seat seat;
    struct known_map map;
    struct agent *agent;
};

/* Borrows name. */
void built_in_init(struct built_in *bot, const char *name, const struct strategy *strategy,
                   const struct maze_series *series);
void built_in_release(struct built_in *bot); /* accepts zeroed memory */
/* Until it is done with the round, or its move waits for the rival's. */
void built_in_play(struct built_in *bot);

#endif
