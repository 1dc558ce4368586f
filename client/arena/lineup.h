/* The bots that --bot names. */
#ifndef ARENA_LINEUP_H
#define ARENA_LINEUP_H

#include "base/secrets.h"
#include "client/arena/scorecard.h"
#include "client/runner/program.h"
#include "engine/strategies/strategy.h"
#include "protocol/names.h"

#include <wordexp.h>

/* Has either a strategy, or a dialect and a command. In a cup, a submission has none of them. */
struct entry {
    struct name name;
    const struct strategy *strategy;
    const struct dialect *dialect;
    wordexp_t command;

    struct scorecard card;
    struct error last_remark;    /* so that it is not made again and again */
    char last_fault[TOKEN_SIZE]; /* a digest of the fault and the program's last lines */
    int fault_repeats;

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
/* Adds an entry that has only a name. The others may move. */
void lineup_add(struct lineup *lineup, const struct name *name);
void lineup_release(struct lineup *lineup);

/* NULL if nobody has that name, in any letter case. */
const struct entry *lineup_find(const struct lineup *lineup, const char *name);
/* Whether each program could be started outside a sandbox. */
bool lineup_find_programs(const struct lineup *lineup, struct error *error);
int lineup_programs(const struct lineup *lineup); /* how many are not built in */
bool lineup_speaks(const struct lineup *lineup, const char *dialect);

#endif
