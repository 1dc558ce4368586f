#include "server/watch/replay_views.h"

#include "server/room/state.h"

static struct sight sight_of(const struct reliving *reliving)
{
    return (struct sight){reliving->round, reliving->player};
}

static void tell_standing(struct reliving *reliving, bool has_moved)
{
    const struct progress *progress = round_progress(reliving->round, reliving->player);
    if (progress->finish == FINISH_NOT_YET) {
        tell_rivals(reliving->receiver, sight_of(reliving), &reliving->others_digest);
        struct view view;
        sight_view(reliving->round, reliving->player, &view);
        view.bump &= has_moved;
        deliver(reliving->receiver,
                &(struct wire_event){EVENT_VIEW, .view = {reliving->announcement.round, &view}});
    } else if (!reliving->has_finished) {
        reliving->has_finished = true;
        deliver(reliving->receiver,
                &(struct wire_event){EVENT_FINISH, .finish = finish_event_of(progress)});
    }
}

void reliving_start(struct reliving *reliving)
{
    reliving->has_entered = reliving->player < round_status(reliving->round)->players;
    if (!reliving->has_entered)
        return;
    struct receiver *receiver = reliving->receiver;
    deliver(receiver, &(struct wire_event){EVENT_ROUND, .round = reliving->announcement});
    if (reliving->rules->fog == FOG_NONE ||
        round_progress(reliving->round, reliving->player)->steps > 0)
        receiver->calls->deliver_map(receiver, sight_of(reliving));
    tell_standing(reliving, false);
}

void reliving_tell(struct reliving *reliving, const struct input *input)
{
    if (!reliving->has_entered) {
        reliving_start(reliving);
        return;
    }
    if (input->kind == INPUT_ACT && input->player == reliving->player) {
        reliving->has_acted = true;
        deliver(reliving->receiver, &(struct wire_event){EVENT_MOVED, .moved = input->action});
    }
    size_t count = 0;
    const struct news *news = round_news(reliving->round, &count);
    for (size_t i = 0; i < count; i++) {
        struct wire_event event = news_event(reliving->round, reliving->rules, &news[i]);
        if (sight_learns(sight_of(reliving), &news[i]))
            deliver(reliving->receiver, &event);
    }
    bool is_answered =
        reliving->has_acted && (reliving->rules->clock == CLOCK_FREE || input->kind == INPUT_TURN);
    reliving->has_acted &= !is_answered;
    if (is_answered || round_progress(reliving->round, reliving->player)->finish != FINISH_NOT_YET)
        tell_standing(reliving, true);
}
