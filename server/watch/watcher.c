#include "server/watch/watcher.h"

#include "engine/events/feed.h"
#include "server/room/drawings.h"
#include "server/room/hall.h"
#include "server/room/observer.h"
#include "server/watch/followed_marks.h"
#include "server/watch/frame.h"
#include "server/watch/replay_viewer.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define FRAME_INTERVAL (100 * MILLISECOND)
#define SLOW_FRAME_INTERVAL SECOND

enum {
    /* So many are told at once that a round has begun or ended. The rest hear in their turn. */
    FEW = 16,
    /* The work of a step, counted in the rows of frames. */
    STEP_ROWS = 256,
    SENDING_ROWS = 16,
    COPIES_PER_ROW = 8,
};

/* Those of one room. Ten times a second the rested get in line, and are served a step at a time. */
struct watchers {
    struct room_observer observer;
    struct room *room;
    struct timers *timers;
    struct list all;
    struct list rested;
    struct rota line;
    struct timer frame_timer, step_timer;
    moment frame_at;
};

struct watcher {
    struct audience audience; /* its sight has no round until the watcher is told of this one */
    struct watchers *watchers;
    struct link link;
    struct link in_line; /* or among the rested */
    job_owner owner;
    bool is_in_line;
    moment frame_at;
    bool sees_all; /* whatever the rule */
    bool has_result;
    struct name follow; /* empty for the whole board */
};

static struct watchers *watchers_of(struct room_observer *observer)
{
    return CONTAINER_OF(observer, struct watchers, observer);
}

static bool knows_round(const struct watcher *watcher)
{
    return watcher->audience.sight.round != NULL;
}

static bool is_behind(const struct watcher *watcher)
{
    return watcher->audience.receiver->calls->is_behind(watcher->audience.receiver);
}

/* A player knows only what is explored, so following one shows no more than the rule allows. */
static struct sight sight_for(const struct watcher *watcher)
{
    const struct room *room = watcher_room(watcher);
    const struct round *round = feed_round(room_feed(room));
    struct sight blind = {.round = round, .player = NO_PLAYER, .is_blind = true};
    int level = watcher->sees_all ? SPECTATE_FULL : room_rules(room)->spectate;
    if (level == SPECTATE_NONE)
        return blind;
    if (!*watcher->follow.key)
        return (struct sight){
            .round = round, .player = NO_PLAYER, .sees_all = level == SPECTATE_FULL};
    player_id player = NO_PLAYER;
    room_find_player(room, watcher->follow.key, &player);
    if (player != NO_PLAYER)
        return (struct sight){.round = round, .player = player};
    return knows_round(watcher) ? watcher->audience.sight : blind;
}

/* Tells of a new round, or of a followed player who has only now entered it. */
static void catch_up(struct watcher *watcher)
{
    struct audience *audience = &watcher->audience;
    struct sight sight = sight_for(watcher);
    if (!knows_round(watcher)) {
        struct wire_event opening = feed_round_event(room_feed(watcher_room(watcher)));
        deliver(audience->receiver, &opening);
    }
    if (!knows_round(watcher) || sight.player != audience->sight.player)
        frame_restart(audience, sight);
}

static const struct drawing *followed_drawing(const struct watcher *watcher)
{
    return drawings_of(watcher_room(watcher), watcher->audience.sight.player);
}

static bool has_news(const struct watcher *watcher)
{
    if (!knows_round(watcher))
        return room_phase(watcher_room(watcher)) == PHASE_PLAYING;
    return !watcher->has_result &&
           (frame_is_due(&watcher->audience) || frame_lacks_ranks(&watcher->audience) ||
            followed_marks_are_due(&watcher->audience, followed_drawing(watcher)));
}

static void tell_owed_result(struct watcher *watcher)
{
    if (!room_has_result(watcher_room(watcher)) || !knows_round(watcher) || watcher->has_result)
        return;
    watcher->has_result = true;
    room_tell_result(watcher_room(watcher), watcher->audience.receiver);
}

static void send_frames_soon(struct watchers *watchers);
static void on_step(struct timer *timer);

static void serve_soon(struct watchers *watchers)
{
    if (!rota_is_empty(&watchers->line) && !timer_is_set(&watchers->step_timer))
        timer_set(watchers->timers, &watchers->step_timer, watchers->timers->now, on_step);
}

/* The last frame of a round does not wait for its time, since the result is to follow it. */
static bool may_have_frame(const struct watcher *watcher)
{
    bool is_early = watcher->audience.receiver->reads_slowly &&
                    watcher->watchers->timers->now < watcher->frame_at + SLOW_FRAME_INTERVAL &&
                    !room_has_result(watcher_room(watcher));
    return has_news(watcher) && !is_behind(watcher) && !is_early;
}

static struct watcher *call_next(struct watchers *watchers)
{
    struct watcher *watcher = CONTAINER_OF(rota_take(&watchers->line), struct watcher, in_line);
    watcher->is_in_line = false;
    list_append(&watchers->rested, &watcher->in_line);
    return watcher;
}

/* Serves the first few in line, or fewer if their frames would come to so many rows. */
static void serve(struct watchers *watchers, int most_rows)
{
    struct room *room = watchers->room;
    const struct round_status *status = round_status(feed_round(room_feed(room)));
    const struct live_ranks *ranks = room_ranks(room);
    struct watcher *called[FEW];
    struct audience *due[FEW];
    size_t called_count = 0;
    size_t due_count = 0;
    while (called_count < FEW && most_rows > 0 && !rota_is_empty(&watchers->line)) {
        struct watcher *watcher = called[called_count++] = call_next(watchers);
        struct audience *audience = &watcher->audience;
        if (!may_have_frame(watcher))
            continue;
        most_rows -= knows_round(watcher) ? SENDING_ROWS : STEP_ROWS;
        catch_up(watcher);
        watcher->frame_at = watchers->timers->now;
        followed_marks_send(audience, followed_drawing(watcher));
        bool has_new_ranks = frame_lacks_ranks(audience) && audience->cursor.ranks < ranks->made_at;
        if (!frame_is_due(audience) && !has_new_ranks)
            continue;
        bool is_copy = due_count > 0 && frame_serves_both(due[due_count - 1], audience);
        most_rows -= status->players / (is_copy ? COPIES_PER_ROW : 1);
        due[due_count++] = audience;
    }
    frame_send(due, due_count, ranks,
               (struct frame_event){.round = room_round_number(room),
                                    .turn = status->turn,
                                    .time_left = room_time_left(room)});

    for (size_t i = 0; i < called_count; i++) {
        /* The result waits for the frames before it, but a person's one picture is whole. */
        if (!has_news(called[i]) || called[i]->audience.receiver->reads_slowly)
            tell_owed_result(called[i]);
        if (has_news(called[i]))
            send_frames_soon(watchers);
    }
    serve_soon(watchers);
}

static void on_step(struct timer *timer)
{
    serve(CONTAINER_OF(timer, struct watchers, step_timer), STEP_ROWS);
}

static void line_up(struct watchers *watchers)
{
    watchers->frame_at = watchers->timers->now;
    timer_cancel(watchers->timers, &watchers->frame_timer);
    LIST_EACH (struct watcher, watcher, &watchers->rested, in_line) {
        list_remove(&watchers->rested, &watcher->in_line);
        rota_add(&watchers->line, watcher->owner, &watcher->in_line);
        watcher->is_in_line = true;
    }
}

static void on_frames_due(struct timer *timer)
{
    struct watchers *watchers = CONTAINER_OF(timer, struct watchers, frame_timer);
    line_up(watchers);
    serve(watchers, STEP_ROWS);
}

static void send_frames_soon(struct watchers *watchers)
{
    if (watchers->all.count > 0 && !timer_is_set(&watchers->frame_timer))
        timer_set(watchers->timers, &watchers->frame_timer, watchers->frame_at + FRAME_INTERVAL,
                  on_frames_due);
}

static void come_in(struct watcher *watcher, struct watchers *watchers)
{
    watcher->watchers = watchers;
    list_append(&watchers->all, &watcher->link);
    list_append(&watchers->rested, &watcher->in_line);
    room_set_watchers(watchers->room, watchers->all.count);
}

static void go_out(struct watcher *watcher)
{
    struct watchers *watchers = watcher->watchers;
    if (watcher->is_in_line)
        rota_remove(&watchers->line, watcher->owner, &watcher->in_line);
    else
        list_remove(&watchers->rested, &watcher->in_line);
    watcher->is_in_line = false;
    list_remove(&watchers->all, &watcher->link);
    room_set_watchers(watchers->room, watchers->all.count);
}

static void watcher_stop(struct watcher *watcher)
{
    watcher->audience.receiver->watcher = NULL;
    go_out(watcher);
    free(watcher);
}

static struct watchers *watchers_in(struct room *room);

/* Between a hall and its tables. */
static void move_watcher(struct watcher *watcher, struct room *room)
{
    struct receiver *receiver = watcher->audience.receiver;
    receiver->calls->drop_map(receiver);
    tell_owed_result(watcher);
    watcher->has_result = false;
    watcher->audience.sight.round = NULL;
    go_out(watcher);
    come_in(watcher, watchers_in(room));
}

/* What the room tells them */

static bool would_follow(struct room_observer *observer, const struct name *player)
{
    LIST_EACH (struct watcher, watcher, &watchers_of(observer)->all, link)
        if (!*watcher->follow.key || strcmp(watcher->follow.key, player->key) == 0)
            return true;
    return false;
}

static void on_table_opened(struct room_observer *observer, struct room *table)
{
    LIST_EACH (struct watcher, watcher, &watchers_of(observer)->all, link)
        if (!*watcher->follow.key || table_find_seat(table, &watcher->follow))
            move_watcher(watcher, table);
}

static void on_round_began(struct room_observer *observer)
{
    struct watchers *watchers = watchers_of(observer);
    int told = 0;
    LIST_EACH (struct watcher, watcher, &watchers->all, link) {
        struct receiver *receiver = watcher->audience.receiver;
        receiver->calls->drop_map(receiver);
        tell_owed_result(watcher);
        watcher->has_result = false;
        watcher->audience.sight.round = NULL;
        /* One that is behind misses whole rounds, rather than have them pile up. */
        if (told < FEW && !is_behind(watcher)) {
            catch_up(watcher);
            told++;
        }
    }
    if (watchers->all.count > FEW) {
        line_up(watchers);
        serve_soon(watchers);
    } else {
        send_frames_soon(watchers);
    }
}

static void tell(struct room_observer *observer, const struct wire_event *event)
{
    /* No later frame would make up for word of a pause. */
    bool is_lasting = event->type == EVENT_NOTICE &&
                      (event->notice_kind == NOTICE_PAUSED || event->notice_kind == NOTICE_RESUMED);
    LIST_EACH (struct watcher, watcher, &watchers_of(observer)->all, link)
        if (is_lasting ||
            (!is_behind(watcher) && (event->type != EVENT_FIGHT || knows_round(watcher))))
            deliver(watcher->audience.receiver, event);
}

static void on_input_applied(struct room_observer *observer)
{
    size_t count = 0;
    const struct news *news =
        round_news(feed_round(room_feed(watchers_of(observer)->room)), &count);
    for (size_t i = 0; i < count; i++) {
        struct buffer memo = {0};
        if (news[i].kind == NEWS_FIGHT)
            tell(observer,
                 &(struct wire_event){.type = EVENT_FIGHT, .memo = &memo, .fight = &news[i].fight});
        buffer_clear(&memo);
    }
    send_frames_soon(watchers_of(observer));
}

static void on_marks_changed(struct room_observer *observer)
{
    send_frames_soon(watchers_of(observer));
}

static void on_result_is_out(struct room_observer *observer)
{
    line_up(watchers_of(observer));
    serve(watchers_of(observer), INT_MAX);
}

static void say_bye(struct room_observer *observer, const char *reason, const char *message)
{
    LIST_EACH (struct watcher, watcher, &watchers_of(observer)->all, link) {
        struct receiver *receiver = watcher->audience.receiver;
        tell_owed_result(watcher);
        watcher_stop(watcher);
        deliver(receiver, &(struct wire_event){.type = EVENT_BYE,
                                               .bye = {.reason = reason, .message = message}});
    }
}

static void on_room_closed(struct room_observer *observer)
{
    struct watchers *watchers = watchers_of(observer);
    struct room *hall = room_hall(watchers->room);
    LIST_EACH (struct watcher, watcher, &watchers->all, link) {
        if (hall != watchers->room)
            move_watcher(watcher, hall);
        else
            watcher_stop(watcher);
    }
    timer_cancel(watchers->timers, &watchers->frame_timer);
    timer_cancel(watchers->timers, &watchers->step_timer);
    free(watchers);
}

static struct watchers *watchers_in(struct room *room)
{
    static const struct room_observer_calls calls = {.round_began = on_round_began,
                                                     .input_applied = on_input_applied,
                                                     .marks_changed = on_marks_changed,
                                                     .result_is_out = on_result_is_out,
                                                     .would_follow = would_follow,
                                                     .table_opened = on_table_opened,
                                                     .tell = tell,
                                                     .say_bye = say_bye,
                                                     .room_closed = on_room_closed};
    if (!room_observer(room)) {
        struct watchers *watchers = allocate(sizeof *watchers);
        *watchers = (struct watchers){
            .observer.calls = &calls, .room = room, .timers = room_lobby(room)->timers};
        watchers->frame_timer = watchers->step_timer =
            (struct timer){.can_wait = true, .owner = room_owner(room)};
        room_set_observer(room, &watchers->observer);
    }
    return watchers_of(room_observer(room));
}

/* What a client asks */

static bool find_followed(const struct room *room, const char *follow, struct name *name,
                          struct error *error)
{
    const struct name *seated =
        name_parse(follow, name, error) ? room_find_player(room, name->key, &(player_id){0}) : NULL;
    if (!seated)
        return fail(error, ERROR_BAD_REQUEST, "There is no such player to follow in room %s.",
                    room_name(room)) ||
               advise(error, ADVICE_LIST_PLAYERS);
    *name = *seated;
    return true;
}

bool watcher_start(struct room *room, struct receiver *receiver, const char *follow, bool sees_all,
                   struct error *error)
{
    struct name name = {0};
    room = room_hall(room);
    if (room_phase(room) == PHASE_OVER)
        return fail(error, ERROR_FORBIDDEN, "Room %s has played its last round.", room_name(room));
    if (follow && !find_followed(room, follow, &name, error))
        return false;
    receiver_stop_watching(receiver);

    struct room *table = hall_find_table(room, follow ? name.key : NULL);
    room = table ? table : room;
    struct watchers *watchers = watchers_in(room);
    struct watcher *watcher = allocate(sizeof *watcher);
    *watcher = (struct watcher){.audience.receiver = receiver,
                                .owner = sees_all ? OWNER_HOST : job_owner_at(receiver->address),
                                .sees_all = sees_all,
                                .follow = name};
    receiver->watcher = watcher;
    come_in(watcher, watchers);

    struct watching_event watching = {
        .room = room_name(room), .follow = follow ? name.text : NULL, .rules = room_rules(room)};
    deliver(receiver,
            &(struct wire_event){.type = EVENT_WATCHING, .is_reply = true, .watching = watching});
    if (room_phase(room) == PHASE_PLAYING) {
        catch_up(watcher);
        send_frames_soon(watchers);
    }
    room_tell_if_paused(room, receiver);
    return true;
}

void receiver_stop_watching(struct receiver *receiver)
{
    if (receiver->watcher)
        watcher_stop(receiver->watcher);
    if (receiver->viewer)
        replay_viewer_stop(receiver->viewer);
}

bool watcher_sight(const struct watcher *watcher, struct sight *sight)
{
    *sight = watcher->audience.sight;
    return knows_round(watcher);
}

struct room *watcher_room(const struct watcher *watcher)
{
    return watcher->watchers->room;
}
