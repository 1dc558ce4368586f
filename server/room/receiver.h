/* A client, as rooms see it. How events are written and sent is none of their concern. */
#ifndef ROOM_RECEIVER_H
#define ROOM_RECEIVER_H

#include "engine/game/sight.h"
#include "protocol/event.h"

enum {
    ADDRESS_SIZE = 46
};

struct receiver;

/* These are called from inside a room's own loops, so they must not change any room. */
struct receiver_calls {
    /* After a bye, the receiver has lost its place and must close. */
    void (*deliver)(struct receiver *receiver, const struct wire_event *event);
    /* Sends what sight knows, at the receiver's own pace. It may read sight until it is delivered
     * the next round or a bye, gives up its place, or gets a call of drop_map. */
    void (*deliver_map)(struct receiver *receiver, struct sight sight);
    void (*drop_map)(struct receiver *receiver);
    /* Whether news that can be made up for later should be held back. */
    bool (*is_behind)(const struct receiver *receiver);
    /* It is about to get a seat, and must stop watching whatever it does. */
    void (*stop_watching)(struct receiver *receiver);
    /* A replay has stopped, perhaps with no event to show for it. */
    void (*replay_stopped)(struct receiver *receiver);
    /* For annex.h; may be NULL. The second takes over ticket, and may free the receiver. */
    bool (*can_travel)(const struct receiver *receiver);
    void (*travel)(struct receiver *receiver, int64_t node, json_t *ticket);
};

struct receiver {
    const struct receiver_calls *calls;
    const char *address;
    int64_t serial;        /* no two receivers of a server have the same */
    enum player_role role; /* that it asks for when it takes a seat */
    bool has_hung_up;      /* it will send nothing more */
    bool reads_slowly;     /* a person who types lines, to whom each frame is a new screenful */

    /* Its place: at most one of them. */
    struct seat *seat;
    struct watcher *watcher;
    struct replay_viewer *viewer;
};

static inline void deliver(struct receiver *receiver, const struct wire_event *event)
{
    receiver->calls->deliver(receiver, event);
}

#endif
