#include "tests/unit/server/room/actor.h"

#include "tests/unit/harness.h"

#include "server/room/seat.h"
#include "server/watch/watcher.h"

#include <stdio.h>

void actor_forget(struct actor *actor)
{
    actor->awaits_reply = actor->has_finish = actor->has_result = false;
    actor->round = 0;
    actor->map = (struct sight){0};
}

/* Before its first round, a player may hear the end of one that it missed. */
static void follow_play(struct actor *actor, const struct wire_event *event)
{
    if (event->type == EVENT_ROUND) {
        assert_true(actor->round == 0 || actor->has_result);
    } else if (event->type == EVENT_VIEW) {
        assert_int_equal(event->view.round, actor->round);
        assert_false(actor->has_finish);
    } else if (event->type == EVENT_FINISH) {
        assert_false(actor->has_finish || actor->has_result);
        assert_false(actor->awaits_reply);
        actor->has_finish = true;
    } else if (event->type == EVENT_RESULT) {
        const struct result *result = event->result.result;
        assert_false(actor->has_result);
        assert_true(actor->round == 0 || (actor->has_finish && result->round == actor->round));
        assert_string_equal(event->result.you->name, seat_name(actor->receiver.seat));
        assert_in_range(event->result.you->rank, 1, result->players);
        actor->has_result = true;
    }
}

static void on_event(struct receiver *receiver, const struct wire_event *event)
{
    struct actor *actor = CONTAINER_OF(receiver, struct actor, receiver);
    assert_true(actor->awaits_reply || !event->is_reply);
    actor->awaits_reply &= !event->is_reply;
    if (event->type == EVENT_WELCOME)
        snprintf(actor->token, sizeof actor->token, "%s", event->welcome.resume);
    if (event->type == EVENT_WELCOME || event->type == EVENT_WATCHING || event->type == EVENT_BYE)
        actor_forget(actor);
    else if (receiver->seat)
        follow_play(actor, event);
    else
        assert_non_null(receiver->watcher);

    if (event->type == EVENT_ROUND) {
        assert_true(event->round.round > actor->round);
        actor_forget(actor);
        actor->round = event->round.round;
    }
}

static void on_map(struct receiver *receiver, struct sight sight)
{
    CONTAINER_OF(receiver, struct actor, receiver)->map = sight;
}

static void on_drop_map(struct receiver *receiver)
{
    on_map(receiver, (struct sight){0});
}

static bool is_behind(const struct receiver *receiver)
{
    return CONTAINER_OF(receiver, struct actor, receiver)->is_behind;
}

void actor_init(struct actor *actor, const char *address, int64_t serial)
{
    static const struct receiver_calls calls = {.deliver = on_event,
                                                .deliver_map = on_map,
                                                .drop_map = on_drop_map,
                                                .is_behind = is_behind,
                                                .stop_watching = receiver_stop_watching};
    *actor = (struct actor){{&calls, address, serial}};
}

void actor_ask(struct actor *actor)
{
    assert_false(actor->awaits_reply);
    actor->awaits_reply = true;
}

void actor_answered(struct actor *actor, bool was_accepted)
{
    assert_true(was_accepted || actor->awaits_reply);
    actor->awaits_reply &= was_accepted;
}

void actor_check(const struct actor *actor)
{
    const struct seat *seat = actor->receiver.seat;
    bool is_playing = seat && seat_is_playing(seat);
    assert_false(seat && actor->receiver.watcher);
    assert_int_equal(is_playing, seat && actor->round > 0 && !actor->has_finish);
    assert_true(is_playing || !actor->awaits_reply);
    /* As a slow reader would, so that the sanitizer sees a round that was freed too soon. */
    if (actor->map.round)
        sight_read(actor->map, (struct rect){0, 0, 1, 1}, (char[1]){0});
}
