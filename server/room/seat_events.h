/* The round's events on their way to a seat, which takes note of them and passes them on. */
#ifndef ROOM_SEAT_EVENTS_H
#define ROOM_SEAT_EVENTS_H

#include "engine/events/feed.h"

extern const struct feed_calls seat_feed_calls;

#endif
