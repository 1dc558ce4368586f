/* A program's seat in a contest. The seat outlasts the program: one that crashes or hangs forfeits
 * the maze in hand, and is started again for the next. */
#ifndef ARENA_CONTENDER_H
#define ARENA_CONTENDER_H

#include "client/lib/identity.h"
#include "client/runner/program.h"

struct contender;

struct contender_plan {
    struct program_plan program;
    struct identity identity;
    int move_seconds; /* a program that takes longer over one move has hung */

    /* Neither may free the contender. last_errors is unfiltered, and may be empty. */
    void (*on_notice)(void *context, const char *sentence, const char *last_errors);
    void (*on_lost)(void *context, const char *why); /* the seat, for good */
    void *context;
};

/* NULL, with a sentence in error, if the server cannot be reached or the program started. */
struct contender *contender_start(struct event_base *base, const struct contender_plan *plan,
                                  struct error *error);
void contender_free(struct contender *contender); /* kills the program; accepts NULL */

bool contender_is_playing(const struct contender *contender);

/* In how many mazes its program used up the steps. Those that it forfeited do not count. */
int contender_exhaustions(const struct contender *contender);

#endif
