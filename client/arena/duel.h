/* Two bots play one maze of embers twice, with the starts swapped, inside a worker. */
#ifndef ARENA_DUEL_H
#define ARENA_DUEL_H

#include "client/arena/entrant.h"

enum {
    DUEL_SIDES = ARENA_SEATS,
    DUEL_LEGS = DUEL_SIDES,
};

struct duel_plan {
    const struct maze_series *series;
    int maze;
    const struct entrant *sides[DUEL_SIDES];
    bool is_given_up[DUEL_SIDES]; /* it forfeits without being started */
    const char *keys[DUEL_LEGS];  /* of the rounds; NULL for the maze's own */
    bool keeps_moves;
    size_t most_mark_bytes; /* of a program in a leg */
    FILE *reports;
};

/* Who has that start in that leg. */
static inline int duel_side_at(int leg, int start)
{
    return (leg + start) % DUEL_SIDES;
}

/* Reports the programs' notices, and then {"attempts": [...]}, by leg and within that by start. */
void duel_play(const struct duel_plan *plan);

#endif
