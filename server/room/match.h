/* A room can be lent to a series of graded rounds, and goes back to its own rules and mazes
 * afterwards. Meanwhile guests are put out, and each round waits for the seats whose connections
 * are lost. */
#ifndef MATCH_MATCH_H
#define MATCH_MATCH_H

#include "server/room/lobby.h"

struct series_round {
    const struct result *result; /* with the whole ranking */
    const bool *attended;        /* by place: whether the player was connected at any time */
};

/* Lives inside its owner. */
struct series {
    struct rules rules;
    struct playlist *playlist; /* taken over; NULL keeps the room's own mazes */
    int first, count;          /* its rounds that have been played before, and all of them */
    int steps_per_tile;        /* if not 0, max_steps is this many times each maze's open tiles */

    /* Comes before the round is saved or told. It may end the series. */
    void (*on_round)(struct series *series, const struct series_round *round);
    struct room *room; /* NULL once the series has ended, or the room is gone */
};

/* Cuts the round in hand short. After a failure the playlist is freed. */
bool series_begin(struct series *series, struct room *room, struct error *error);
/* A round that is still running is cut short, and not reported. Does nothing if it has ended. */
void series_end(struct series *series);

/* Keeps a seat for an account that is not here yet, as if its connection had been lost. */
void series_expect(struct series *series, const struct name *account);

bool room_is_lent(const struct room *room);

/* "playing", "finished", "waiting" or "away"; NULL without a seat. */
const char *room_presence_of(const struct room *room, const char *key);

/* The name of a room in which that player is connected, or NULL. */
const char *lobby_whereabouts(const struct lobby *lobby, const char *key);

#endif
