/* What the host may do to a room. */
#ifndef ROOM_CONTROL_H
#define ROOM_CONTROL_H

#include "server/room/room.h"

/* While a room is paused, actions wait and its time limits stand still. */
void room_set_paused(struct room *room, bool on);
/* Stops or starts its clocks, after a change of pause or comeback. A review has to follow. */
void room_review_halt(struct room *room);
/* In a paused room, plays one turn: on the free clock, each waiting action. */
bool room_step(struct room *room, struct error *error);
/* Ends the round in hand, and starts the next without an intermission. */
void room_restart(struct room *room);
/* Says bye to everyone in it, and frees it. */
void room_close(struct room *room);
/* Frees it without a word, and leaves its journal as it is. */
void room_put_away(struct room *room);

/* Closes it once it is between rounds; or not after all. */
void room_close_when_free(struct room *room, bool on);
/* Halts all rooms, or lets them go on. */
void lobby_set_cut_off(struct lobby *lobby, bool on);
void room_set_code(struct room *room, const char *code); /* NULL makes it public */
void room_announce(struct room *room, const char *text);
/* False if nobody of that name has a seat there. */
bool room_kick(struct room *room, const struct name *name, const char *reason, const char *message);

/* A new object, for the host's eyes alone. */
json_t *room_status(const struct room *room);

#endif
