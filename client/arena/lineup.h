/* The bots that --bot names. */
#ifndef ARENA_LINEUP_H
#define ARENA_LINEUP_H

#include "client/arena/scorecard.h"
#include "client/runner/program.h"
#include "engine/strategies/strategy.h"
#include "protocol/names.h"

#include <wordexp.h>

/* Has either a strategy, or a dialect and a command. */
struct entry {
    struct name name;
    const struct strategy *strategy;
    const struct dialect *dialect;
    wordexp_t command;

    struct scorecard card;
    struct error last_remark; /* so that it is not made again and again */

    /* In the legs of its duels so far. */
    bool has_moved;
    int forfeits, overruns;
};

struct lineup {
    struct entry *entries;
    int count;
};

/* Each text is STRATEGY, NAME=STRATEGY, NAME=COMMAND or NAME=mms:COMMAND. Release it either way. */
bool lineup_read(struct lineup *lineup, const char *const *texts, int count, struct error *error);
void lineup_release(struct lineup *lineup);

/* NULL if nobody has that name, in any letter case. */
const struct entry *lineup_find(const struct lineup *lineup, const char *name);
int lineup_programs(const struct lineup *lineup); /* how many are not built in */
bool lineup_speaks(const struct lineup *lineup, const char *dialect);

#endif
