/* What players are told while they play or wait. Tiles and rivals come from sight.h alone. */
#include "server/room/state.h"

#include <stdio.h>
#include <string.h>

#define OTHERS_INTERVAL (100 * MILLISECOND)
#define WAITING_INTERVAL SECOND

enum {
    SWEEP_PER_PASS = 256
};

struct round_event round_event_of(int number, const char *key, const struct rules *rules,
                                  const struct round *round)
{
    const struct maze *maze = round_maze(round);
    return (struct round_event){
        number,          key,         (enum mode_id)rules->mode, maze->width, maze->height,
        maze->treasures, maze->exits, round_status(round)->foes};
}

struct finish_event finish_event_of(const struct progress *progress)
{
    return (struct finish_event){progress->finish, progress->at, progress->steps, progress->score};
}

struct wire_event news_event(const struct round *round, const struct rules *rules,
                             const struct news *news)
{
    if (news->kind == NEWS_FIGHT)
        return (struct wire_event){EVENT_FIGHT, .fight = &news->fight};
    if (news->kind != NEWS_TAKEN)
        return (struct wire_event){news->kind == NEWS_RIDDLE ? EVENT_RIDDLE : EVENT_SOLUTION,
                                   .riddle = {&news->riddle, news->text, news->kind == NEWS_RIGHT}};
    const char *by = round_progress(round, news->player)->name;
    return (struct wire_event){EVENT_TAKEN,
                               .taken = {news->at, rules->rivals == RIVALS_SHOWN ? by : NULL}};
}

static void tell_view(struct seat *seat, bool is_reply)
{
    struct view view;
    sight_view(seat->room->round, seat->player, &view);
    view.bump &= is_reply;
    seat->view_at = seat->room->timers->now;
    deliver(seat->receiver,
            &(struct wire_event){EVENT_VIEW, is_reply, .view = {seat->room->number, &view}});
}

void tell_entry(struct seat *seat, bool knows_something)
{
    struct room *room = seat->room;
    deliver(seat->receiver, &(struct wire_event){EVENT_ROUND, .round = room_round_event(room)});
    if (knows_something || room->rules.fog == FOG_NONE)
        seat->receiver->calls->deliver_map(seat->receiver,
                                           (struct sight){room->round, seat->player});
    seat->others_digest = 0;
    if (room->rules.clock != CLOCK_FREE)
        tell_others(seat);
    tell_view(seat, false);
    if (seat->progress->finish != FINISH_NOT_YET) {
        seat->farewell.finish_is_owed = true;
        farewell_deliver(seat);
    }
    tell_if_paused(room, seat->receiver);
    seat->waiting = (struct waiting_event){0};
    tell_others_soon(room);
}

void tell_finish(struct seat *seat)
{
    struct farewell *farewell = &seat->farewell;
    if (farewell->round == seat->room->number)
        return;
    const struct progress *progress = seat->progress;
    farewell_clear(farewell);
    farewell->round = seat->room->number;
    farewell->finish = finish_event_of(progress);
    farewell->finish_is_owed = !seat->receiver;
    farewell->came_after_hang_up = seat->receiver && seat->receiver->has_hung_up;

    struct wire_event event = {EVENT_FINISH, .is_reply = seat->has_action,
                               .finish = farewell->finish};
    seat_stop_playing(seat);
    if (seat->receiver)
        deliver(seat->receiver, &event);
}

void tell_outcome(struct seat *seat)
{
    if (seat->progress->finish != FINISH_NOT_YET) {
        tell_finish(seat);
        return;
    }
    seat->has_action = false;
    tell_view(seat, true);
}

void tell_grace(struct room *room)
{
    char text[80];
    snprintf(text, sizeof text, "Somebody has finished, so the round ends within %d seconds.",
             room->rules.grace_seconds);
    if (room->rules.grace_seconds > 0)
        room_broadcast(room, &(struct wire_event){EVENT_NOTICE, .notice = text,
                                                  .notice_kind = NOTICE_FOR_PEOPLE});
}

static void spread(struct room *room, const struct news *news)
{
    struct buffer memo = {0};
    struct wire_event event = news_event(room->round, &room->rules, news);
    event.memo = &memo;
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        if (seat->receiver && seat->player != NO_PLAYER &&
            sight_learns((struct sight){room->round, seat->player}, news))
            deliver(seat->receiver, &event);
    if (news->kind == NEWS_FIGHT)
        watchers_tell(room, &event);
    buffer_clear(&memo);
}

void tell_news(struct room *room)
{
    size_t count = 0;
    const struct news *news = round_news(room->round, &count);
    for (size_t i = 0; i < count; i++)
        spread(room, &news[i]);
}

/* Equal for the same rivals in the same places, in whatever order, and 0 for none. */
static uint64_t digest_of(const struct others *others)
{
    uint64_t digest = (uint64_t)others->more;
    for (const struct rival *rival = others->nearest; rival < others->nearest + others->count;
         rival++) {
        uint64_t mixed = (uintptr_t)rival->name * UINT64_C(0x9E3779B97F4A7C15) +
                         ((uint64_t)rival->body.life << 32 | (uint64_t)rival->at.y << 16 |
                          (uint64_t)rival->at.x);
        mixed = (mixed ^ mixed >> 32) * UINT64_C(0xD6E8FEB86659FD93);
        digest += mixed ^ mixed >> 32;
    }
    return digest;
}

bool tell_rivals(struct receiver *receiver, struct sight sight, uint64_t *digest)
{
    struct others others;
    sight_others(sight.round, sight.player, &others);
    uint64_t before = *digest;
    *digest = digest_of(&others);
    if (*digest != before)
        deliver(receiver, &(struct wire_event){EVENT_OTHERS, .others = &others});
    return *digest != before;
}

void tell_others(struct seat *seat)
{
    if (tell_rivals(seat->receiver, (struct sight){seat->room->round, seat->player},
                    &seat->others_digest))
        seat->others_at = seat->room->timers->now;
}

/* A crowd is gone through over several passes, so that it holds up nobody's move for long. */
static void on_others_due(struct timer *timer)
{
    struct room *room = CONTAINER_OF(timer, struct room, others_timer);
    moment now = room->timers->now;
    if (room->others_unswept == 0) {
        room->others_at = now;
        room->others_unswept = room->playing.count;
        room->others_are_stale = false;
    }
    for (int i = 0; i < SWEEP_PER_PASS && room->others_unswept > 0 && room->playing.count > 0;
         i++) {
        struct seat *seat = LIST_HEAD_OF(&room->playing, struct seat, in_playing);
        list_remove(&room->playing, &seat->in_playing);
        list_append(&room->playing, &seat->in_playing);
        room->others_unswept--;
        if (seat->others_at + OTHERS_INTERVAL > now ||
            seat->receiver->calls->is_behind(seat->receiver))
            room->others_are_stale = true;
        else
            tell_others(seat);
    }
    room->others_unswept = int_min(room->others_unswept, room->playing.count);
    if (room->others_unswept > 0)
        timer_set(room->timers, timer, now + 1, on_others_due);
    else if (room->others_are_stale)
        tell_others_soon(room);
}

void tell_others_soon(struct room *room)
{
    room->others_are_stale = true;
    if (!timer_is_set(&room->others_timer) &&
        ((room->rules.rivals == RIVALS_SHOWN && room->status->players > 1) ||
         room->status->foes > 0))
        timer_set(room->timers, &room->others_timer, room->others_at + OTHERS_INTERVAL,
                  on_others_due);
}

static struct waiting_event why_waiting(const struct room *room)
{
    struct waiting_event waiting = {WAIT_PAUSE, room->present, room->rules.min_players};
    if (room->phase == PHASE_PLAYING)
        waiting.why = WAIT_ROUND;
    else if (room->present < room->rules.min_players)
        waiting.why = WAIT_PLAYERS;
    else if (room->phase == PHASE_WAITING)
        waiting.why = WAIT_MAZE;
    return waiting;
}

void tell_waiting(struct seat *seat)
{
    struct room *room = seat->room;
    seat->waiting = why_waiting(room);
    seat->waiting_at = room->timers->now;
    deliver(seat->receiver, &(struct wire_event){EVENT_WAITING, .waiting = seat->waiting});
}

static void on_waiting_due(struct timer *timer)
{
    struct room *room = CONTAINER_OF(timer, struct room, waiting_timer);
    if (room->phase != PHASE_WAITING)
        return;
    struct waiting_event waiting = why_waiting(room);
    room->waiting_at = room->timers->now;
    LIST_EACH (struct seat, seat, &room->seats, in_room) {
        if (!seat->receiver || memcmp(&seat->waiting, &waiting, sizeof waiting) == 0)
            continue;
        if (seat->waiting_at + WAITING_INTERVAL > room->waiting_at)
            tell_waiting_soon(room);
        else
            tell_waiting(seat);
    }
}

void tell_waiting_soon(struct room *room)
{
    /* Several looks to an interval, since each seat has its own time of last notice. */
    if (!timer_is_set(&room->waiting_timer) && room->present > 0)
        timer_set(room->timers, &room->waiting_timer, room->waiting_at + WAITING_INTERVAL / 4,
                  on_waiting_due);
}
