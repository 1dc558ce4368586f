#include "server/watch/replay_views.h"

#include "base/memory.h"

static struct receiver *receiver_of(struct subscriber *subscriber)
{
    return CONTAINER_OF(subscriber, struct replay_views, subscriber)->receiver;
}

static void on_event(struct subscriber *subscriber, const struct wire_event *event)
{
    deliver(receiver_of(subscriber), event);
}

static void on_map(struct subscriber *subscriber, struct sight sight)
{
    receiver_of(subscriber)->calls->deliver_map(receiver_of(subscriber), sight);
}

const struct feed_calls replay_views_calls = {
    .deliver = on_event, .deliver_map = on_map, .is_replay = true};

static void enter_once_joined(struct replay_views *views)
{
    const struct playback *playback = views->playback;
    if (views->subscriber.player != NO_PLAYER ||
        views->player >= round_status(playback->round)->players)
        return;
    feed_subscribe(playback->feed, &views->subscriber, views->player);
    feed_tell_entry(playback->feed, &views->subscriber,
                    round_progress(playback->round, views->player)->steps > 0);
}

void replay_views_start(struct replay_views *views, struct receiver *receiver,
                        struct playback *playback, player_id player)
{
    *views = (struct replay_views){.subscriber.player = NO_PLAYER,
                                   .receiver = receiver,
                                   .playback = playback,
                                   .player = player};
    enter_once_joined(views);
}

void replay_views_stop(struct replay_views *views)
{
    if (views->playback)
        feed_unsubscribe(views->playback->feed, &views->subscriber);
    views->playback = NULL;
}

void replay_views_apply(struct replay_views *views, const struct input *input)
{
    if (!round_accepts(views->playback->round, input))
        return;
    if (input->kind == INPUT_ACT && input->player == views->player)
        deliver(views->receiver, &(struct wire_event){.type = EVENT_MOVED, .moved = input->action});
    playback_apply(views->playback, input);
    enter_once_joined(views);
}
