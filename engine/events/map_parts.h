/* A map can be far too long for one line, so it is told in parts. */
#ifndef EVENTS_MAP_PARTS_H
#define EVENTS_MAP_PARTS_H

#include "engine/game/sight.h"
#include "protocol/event.h"

/* Takes as many rows off the top of rest as one event can hold. The event borrows tiles. */
struct map_event map_next_part(struct sight sight, struct rect *rest, char tiles[PART_MAX_BYTES]);

#endif
