/* Who plays whom on a ladder. The longest waiting is served first, so nobody starves. Its opponent
 * is the one from whom the ratings have most to learn, and whom it has not met lately. */
#ifndef LADDER_PAIRING_H
#define LADDER_PAIRING_H

#include "base/timers.h"
#include "engine/scoring/rating.h"

enum {
    REMEMBERED_RIVALS = 8
};

#define PAIRING_PATIENCE (3 * SECOND)

/* Set the first two, and zero the rest. */
struct contender {
    struct rating rating;
    bool is_landmark; /* it only ever stands in as an opponent */
    moment free_since;
    const struct contender *rivals[REMEMBERED_RIVALS]; /* the latest first */
};

struct pool {
    struct contender **free; /* in the order in which they came; pairing reorders it */
    int free_count;
    int population; /* with those who are playing or resting, and will be back */
    moment now;
};

/* Calls start for each pair, which it has noted as having met. */
void pair_off(struct pool pool, void (*start)(void *context, struct contender *const pair[2]),
              void *context);

#endif
