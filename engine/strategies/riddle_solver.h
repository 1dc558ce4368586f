/* The answers to a quest's riddles, worked out from their fields. */
#ifndef STRATEGIES_RIDDLE_SOLVER_H
#define STRATEGIES_RIDDLE_SOLVER_H

#include "engine/events/known_map.h"

enum {
    ANSWER_SIZE = 256
};

/* False for a riddle of an unknown kind, or one whose fields make no sense. */
bool solve_riddle(const struct known_riddle *riddle, char answer[ANSWER_SIZE]);

#endif
