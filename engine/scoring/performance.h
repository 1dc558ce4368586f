/* How one bot did on one maze, what that is held against, and the score that follows. */
#ifndef SCORING_PERFORMANCE_H
#define SCORING_PERFORMANCE_H

#include "protocol/event.h"

/* Zeroed memory was not there. */
struct performance {
    enum {
        PERFORMANCE_ABSENT,
        PERFORMANCE_UNFINISHED,
        PERFORMANCE_FINISHED
    } state;
    int64_t steps;
    int sum; /* in embers */
};

struct yardstick {
    enum mode_id mode;
    int64_t value; /* par; or in embers, best */
    bool is_exact;
};

/* A result that has nothing else yet. */
struct result yardstick_to_result(struct yardstick yardstick);

/* From 0 to 1. */
double performance_score(struct performance performance, struct yardstick yardstick);
/* That rule, as a sentence. */
const char *scoring_sentence(enum mode_id mode);

#endif
