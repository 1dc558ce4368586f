/* The yardstick of a round of embers: the most that one player could take, who knew the maze and
 * the whole schedule. Any thread may call it. */
#ifndef EMBERS_BEST_H
#define EMBERS_BEST_H

#include "base/random.h"
#include "engine/maze/maze.h"

struct best {
    int sum;
    bool
        is_exact; /* else the search would have been long, and this is a sum that nobody can beat */
};

/* From the best of the starts that so many players have. False when out of memory. */
bool embers_best(const struct maze *maze, const struct rules *rules, struct seed seed, int players,
                 struct best *best);

#endif
