/* When, where and how large each ember of a round is. It follows from the maze, the rules and the
 * seed, and never from what players do. */
#ifndef EMBERS_SCHEDULE_H
#define EMBERS_SCHEDULE_H

#include "base/random.h"
#include "engine/maze/maze.h"

enum {
    EMBER_STARTS = 8
};

struct ember {
    struct point at;
    int lit, out; /* turns: it can be taken between the two */
    int size;
};

struct schedule {
    struct point starts[EMBER_STARTS];
    struct ember *embers; /* in the order in which they are lit, and go out */
    int count;
};

/* False when out of memory. The caller frees embers either way. */
bool schedule_draw(struct schedule *schedule, const struct maze *maze, const struct rules *rules,
                   struct seed seed);

static inline int ember_worth(const struct ember *ember, int64_t turn)
{
    return ember->size * (int)(ember->out - turn);
}

/* How many starts a round of that many players uses. */
static inline int schedule_starts_used(const struct rules *rules, int players)
{
    return rules->alone ? 1 : int_min(players, EMBER_STARTS);
}

#endif
