/* How each maze of a contest is played, on a server and in the arena alike. */
#ifndef SCORING_CONTEST_RULES_H
#define SCORING_CONTEST_RULES_H

#include "engine/maze/maze.h"

enum {
    CONTEST_USUAL_MAZES = 30,
    CONTEST_MOST_MAZES = 10000,
};

struct rules contest_rules_default(void);
/* Fits max_steps to the maze, unless somebody has set it. */
void contest_rules_fit(struct rules *rules, const struct maze *maze);

#endif
