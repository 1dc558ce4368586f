/* The marks of each player in the round in hand, and the limits on them. Play never reads them. */
#ifndef ROOM_DRAWINGS_H
#define ROOM_DRAWINGS_H

#include "engine/events/drawing.h"
#include "server/room/room.h"
#include "server/room/seat.h"

/* Delivers the reply, and once a round a notice if a limit drops something. May alter change. */
void drawings_mark(struct seat *seat, struct mark_change *change);

/* One that was made before a restart. */
void drawings_recover(struct room *room, player_id player, const struct mark_change *change);
/* NULL if the player has drawn nothing, or is NO_PLAYER. Good until the next mark. */
const struct drawing *drawings_of(const struct room *room, player_id player);

/* Each action earns its player more marks. */
void drawings_note_actions(struct room *room, player_id player, int count);

void drawings_forget(struct room *room);

#endif
