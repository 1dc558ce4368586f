/* One bot plays a whole series, inside a worker. It reports an attempt for each maze in turn, and
 * between them {"notice": SENTENCE}; or {"failure": SENTENCE}, if its program cannot be started. */
#ifndef ARENA_PLAY_H
#define ARENA_PLAY_H

#include "client/arena/contestant.h"
#include "engine/strategies/strategy.h"

enum {
    SILENT_MAZES = 3 /* after which a program that has never moved is not waited for again */
};

struct play_plan {
    const struct maze_series *series;
    const char *name;
    bool keeps_moves;
    /* A program that loses this many mazes from the first on to a limit is not tried on the rest.
     * 0: only if it has not even moved. */
    int most_early_overruns;
    FILE *reports;
};

void play_strategy(const struct play_plan *plan, const struct strategy *strategy);
/* A program that crashes or hangs forfeits the maze in hand, and is started again for the next. */
void play_program(const struct play_plan *plan, const struct program_entry *entry);

#endif
