/* A built-in bot that plays inside the server, and whose rating never moves. */
#ifndef LADDER_LANDMARK_H
#define LADDER_LANDMARK_H

#include "engine/scoring/rating.h"
#include "engine/strategies/strategy.h"
#include "server/room/lobby.h"

enum {
    MOST_LANDMARKS = 16
};

struct landmark {
    struct name name;
    struct rating rating;

    const struct strategy *strategy;
    struct receiver receiver;
    struct known_map map;
    struct agent *agent;
    struct timers *timers;
    struct timer move_timer;
};

/* Zeroed memory has none. */
struct landmarks {
    struct landmark *all;
    int count;
};

/* text is a list, as in "collector,warmer,value=40", or NULL. Release them either way. */
bool landmarks_read(struct landmarks *landmarks, const char *text, enum mode_id mode,
                    struct error *error);
/* They must have no seats any more. */
void landmarks_release(struct landmarks *landmarks);
/* Those that have no seat take one. */
void landmarks_seat(struct landmarks *landmarks, struct room *hall);
const struct landmark *landmarks_find(const struct landmarks *landmarks, const char *key);

#endif
