/* A maze's replay, made from the bots' moves. It has them all in one round, as a contest's does,
 * even if they played it apart. */
#ifndef ARENA_JOINT_REPLAY_H
#define ARENA_JOINT_REPLAY_H

#include "client/arena/maze_series.h"
#include "client/arena/scorecard.h"

struct joint_player {
    const char *name;
    const struct attempt *attempt; /* with its moves kept */
};

/* The players are in the order of their starts. */
void joint_replay_write(const struct maze_series *series, int index,
                        const struct joint_player *players, int count, FILE *out);

#endif
