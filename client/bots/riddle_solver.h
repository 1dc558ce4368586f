/* The answers to a quest's riddles, worked out from their fields. */
#ifndef BOTS_RIDDLES_H
#define BOTS_RIDDLES_H

#include "client/lib/chart.h"

enum {
    ANSWER_SIZE = 256
};

/* False for a riddle of an unknown kind, or one whose fields make no sense. */
bool riddle_solve(const struct chart_riddle *riddle, char answer[ANSWER_SIZE]);

#endif
