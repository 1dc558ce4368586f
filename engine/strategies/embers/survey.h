/* How many steps away each tile is, if the dark holds no walls but those that are guessed. */
#ifndef STRATEGIES_EMBERS_SURVEY_H
#define STRATEGIES_EMBERS_SURVEY_H

#include "engine/strategies/agent.h"

enum {
    /* A survey stops after so many tiles, so that a turn is quick in any maze. On open ground that
     * is some 128 steps, by which time an ember has burnt out. */
    SURVEY_MOST_TILES = 1 << 15,
    OUT_OF_REACH = SURVEY_MOST_TILES, /* more steps than to any tile that was reached */
};

/* A generated maze has walls all round, and a pillar wherever x and y are both even. Nothing says
 * whether a maze is generated, so each is believed until the torch shows otherwise. */
struct guesses {
    bool lacks_border, lacks_pillars;
};

void guesses_check(struct guesses *guesses, const struct known_map *map, struct point lit);

/* Zeroed memory is ready for survey_run, always on the same map. */
struct survey {
    struct point *tiles; /* that were reached, nearest first */
    int count;

    int width;
    struct survey_cell *cells;
};

/* Counts from the nearest of the origins, which must be inside the maze. */
void survey_run(struct survey *survey, const struct agent *agent, struct guesses guesses,
                const struct point *origins, int origin_count);
void survey_release(struct survey *survey);

/* at must be inside the maze. */
int survey_steps(const struct survey *survey, struct point at);
/* The last step of a shortest way to a tile that was reached; STAY for an origin. */
enum direction survey_way_in(const struct survey *survey, struct point at);

#endif
