/* Tells seated players why they are not playing, once a second at most. */
#ifndef ROOM_WAITING_NOTICES_H
#define ROOM_WAITING_NOTICES_H

#include "server/room/seat.h"

struct waiting_notices *waiting_notices_new(struct room *room);
void waiting_notices_free(struct waiting_notices *notices);

void waiting_notice_send(struct seat *seat);
/* To all for whom the reason has changed. */
void waiting_notices_send_soon(struct waiting_notices *notices);
void waiting_notices_stop(struct waiting_notices *notices);

#endif
