#include "server/room/state.h"

#include <string.h>

/* said_at holds the times of the latest lines, the oldest first. */
static bool is_too_soon(const moment *said_at, moment now)
{
    return now - said_at[0] < SECOND;
}

static void note_line(moment *said_at, size_t count, moment now)
{
    memmove(said_at, said_at + 1, (count - 1) * sizeof *said_at);
    said_at[count - 1] = now;
}

void room_broadcast(struct room *room, const struct wire_event *event)
{
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        if (seat->receiver)
            deliver(seat->receiver, event);
    watchers_tell(room, event);
}

bool seat_say(struct seat *seat, const char *text, struct error *error)
{
    struct room *room = seat->room;
    moment now = room->timers->now;
    if (!room->rules.chat)
        return fail(error, ERROR_FORBIDDEN, "Chat is off in room %s.", room->name.text);
    if (seat_is_muted(seat))
        return fail(error, ERROR_FORBIDDEN, "The host has muted you.");
    if (!chat_check(text, error))
        return false;
    if (is_too_soon(seat->said_at, now) || is_too_soon(room->said_at, now))
        return fail(error, ERROR_RATE_LIMITED,
                    "Chat is limited to %d lines a second per player, and %d per room.",
                    CHAT_PER_PLAYER, CHAT_PER_ROOM);
    note_line(seat->said_at, COUNT_OF(seat->said_at), now);
    note_line(room->said_at, COUNT_OF(room->said_at), now);

    deliver(seat->receiver, &(struct wire_event){EVENT_OK, .is_reply = true});
    struct buffer memo = {0};
    room_broadcast(
        room, &(struct wire_event){EVENT_CHAT, .memo = &memo, .chat = {seat->name.text, text}});
    buffer_clear(&memo);
    return true;
}
