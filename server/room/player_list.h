/* Who is in a room. */
#ifndef ROOM_PLAYER_LIST_H
#define ROOM_PLAYER_LIST_H

#include "protocol/event.h"

struct room;

/* A page of the room's players, best first. The event borrows rows. */
struct who_event player_list_page(struct room *room, int offset, struct who_row rows[PAGE_MAX]);

#endif
