/* Those who look on, as a room knows them. server/watch/ is the other side. */
#ifndef ROOM_OBSERVER_H
#define ROOM_OBSERVER_H

#include "server/room/room.h"

struct room_observer;

struct room_observer_calls {
    void (*round_began)(struct room_observer *observer); /* the one before is about to go */
    void (*input_applied)(struct room_observer *observer);
    void (*marks_changed)(struct room_observer *observer);
    void (*result_is_out)(struct room_observer *observer);
    bool (*would_follow)(struct room_observer *observer,
                         const struct name *player); /* to a table */
    void (*table_opened)(struct room_observer *observer, struct room *table);
    void (*tell)(struct room_observer *observer, const struct wire_event *event);
    void (*say_bye)(struct room_observer *observer, const char *reason, const char *message);
    void (*room_closed)(struct room_observer *observer); /* it may free the observer */
};

/* Lives inside its owner, and stays with the room until that closes. */
struct room_observer {
    const struct room_observer_calls *calls;
    int watchers; /* set through room_set_watchers */
};

struct room_observer *room_observer(const struct room *room); /* or NULL */
void room_set_observer(struct room *room, struct room_observer *observer);
void room_set_watchers(struct room *room, int count);

/* Whether the result of the round in hand is out, and sending it to one who did not play. */
bool room_has_result(const struct room *room);
void room_tell_result(const struct room *room, struct receiver *receiver);
/* Sends a notice if the host has paused the room. */
void room_tell_if_paused(const struct room *room, struct receiver *receiver);

#endif
