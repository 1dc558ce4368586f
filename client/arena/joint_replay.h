/* The bots played each maze apart. Its replay has them all in one round, as a contest's does. */
#ifndef ARENA_JOINT_REPLAY_H
#define ARENA_JOINT_REPLAY_H

#include "client/arena/lineup.h"
#include "client/arena/maze_series.h"

/* Of those of the lineup who have played that maze, with their moves kept. */
void joint_replay_write(const struct maze_series *series, int index, const struct lineup *lineup,
                        FILE *out);

#endif
