/* A room as it looks from outside: seats, and the round in hand. */
#ifndef ROOM_ROOM_H
#define ROOM_ROOM_H

#include "server/room/live_ranks.h"
#include "server/room/lobby.h"

enum phase {
    PHASE_WAITING, /* for players, or for the match to have a maze */
    PHASE_PLAYING,
    PHASE_PUBLISHING, /* the round is over, but its result waits for par or for the disk */
    PHASE_INTERMISSION,
    PHASE_OVER, /* the last round has been played */
};

const char *room_name(const struct room *room);
bool room_is_named(const struct room *room, const char *name);
struct lobby *room_lobby(const struct room *room);
struct board room_board(const struct room *room);
enum phase room_phase(const struct room *room);
int room_players(const struct room *room); /* who are connected, at its tables too */
/* Whether it is one of the host's, and nobody would notice if it moved to another node. */
bool room_is_unused(const struct room *room);
bool room_is_paused(const struct room *room);
/* One that a player has made is not, and closes when it is deserted. */
bool room_is_hosts(const struct room *room);
const char *room_creator_address(const struct room *room); /* empty for the host */
enum room_origin room_origin(const struct room *room);
void room_set_origin(struct room *room, enum room_origin origin);
job_owner room_owner(const struct room *room);
/* Those of the round in hand; while it waits, those of the next. */
const struct rules *room_rules(const struct room *room);
bool room_is_in_last_round(const struct room *room); /* or past it */
int room_round_number(const struct room *room);      /* 0 before the first */
/* The round in hand, which lasts until the next has begun. NULL before the first. */
const struct feed *room_feed(const struct room *room);
/* Of that round, which there must be. They stay good until the next input. */
const struct live_ranks *room_ranks(struct room *room);
struct time_left room_time_left(const struct room *room);

/* "playing", "finished", "waiting" or "away"; NULL without a seat. */
const char *room_presence_of(const struct room *room, const char *key);
/* The name on the seat that has this key, or NULL. *player is NO_PLAYER unless it is in the round.
 */
const struct name *room_find_player(const struct room *room, const char *key, player_id *player);

#endif
