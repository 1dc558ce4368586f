/* The embers of a round in play: what the mode keeps, and its part of sight.h reads. */
#ifndef EMBERS_HEARTH_H
#define EMBERS_HEARTH_H

#include "engine/game/embers/schedule.h"
#include "engine/game/state.h"
#include "engine/game/torch.h"

/* A bit for each ember that burns. They are few and in a row, so a bit is used again and again. */
typedef uint32_t ember_set;

struct logged_take {
    int ember, worth;
    player_id player;
    int64_t turn;
};

struct hearth {
    struct schedule schedule;
    struct maze *bare; /* the maze without its treasures and exits, if it has any */
    int oldest, next;  /* those from the one up to the other burn, or would if nobody took them */
    ember_set taken, ever_seen;
    ember_set *written_off; /* by player: those that it knows to be gone */
    size_t capacity;
    struct logged_take takes[TAKES_MAX]; /* the latest, in a ring */
    int64_t take_count;
};

static inline ember_set ember_bit(int ember)
{
    return UINT32_C(1) << ember % EMBERS_MAX;
}

/* Those that burn on a tile which a player's torch shows now. */
ember_set hearth_in_sight(const struct round *round, const struct player *player);

/* For the mode. */
void hearth_describe(const struct round *round, const struct player *player, struct view *view);
bool hearth_shows_take(const struct round *round, const struct player *player, struct point at);

#endif
