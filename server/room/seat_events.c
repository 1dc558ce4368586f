#include "server/room/seat_events.h"

#include "server/room/clock.h"
#include "server/room/pending_result.h"
#include "server/room/state.h"

static struct seat *seat_of(struct subscriber *subscriber)
{
    return CONTAINER_OF(subscriber, struct seat, subscriber);
}

static void on_finish(struct seat *seat, struct wire_event event)
{
    /* It also answers an action that the clock had yet to play. */
    event.is_reply = clock_holds_action(seat);
    pending_result_note_finish(seat, &event.finish);
    seat_stop_playing(seat);
    if (seat->receiver)
        deliver(seat->receiver, &event);
}

static void on_event(struct subscriber *subscriber, const struct wire_event *event)
{
    struct seat *seat = seat_of(subscriber);
    if (event->type == EVENT_FINISH) {
        on_finish(seat, *event);
        return;
    }
    if (event->type == EVENT_VIEW)
        clock_note_view(seat);
    else if (event->type == EVENT_OTHERS)
        seat->others_at = seat->room->timers->now;
    if (seat->receiver)
        deliver(seat->receiver, event);
}

static void on_map(struct subscriber *subscriber, struct sight sight)
{
    struct receiver *receiver = seat_of(subscriber)->receiver;
    receiver->calls->deliver_map(receiver, sight);
}

const struct feed_calls seat_feed_calls = {.deliver = on_event, .deliver_map = on_map};
