/* Tells players of the rivals who move in their sight between views, ten times a second at most. */
#ifndef ROOM_RIVAL_UPDATES_H
#define ROOM_RIVAL_UPDATES_H

#include "server/room/room.h"

struct rival_updates *rival_updates_new(struct room *room);
void rival_updates_free(struct rival_updates *updates);

void rival_updates_send_soon(struct rival_updates *updates);
void rival_updates_stop(struct rival_updates *updates); /* the round is over */

#endif
