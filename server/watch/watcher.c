#include "server/watch/watcher.h"

#include "server/room/state.h"
#include "server/watch/frame.h"
#include "server/watch/replay_viewer.h"

#include <stdlib.h>

#define FRAME_INTERVAL (100 * MILLISECOND)
#define SLOW_FRAME_INTERVAL SECOND

struct watcher {
    struct audience audience; /* its sight has no round until the watcher is told of this one */
    struct room *room;
    struct link link;
    moment frame_at;
    bool sees_all; /* whatever the rule */
    bool has_result;
    struct name follow; /* empty for the whole board */
};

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
    const struct room *room = watcher->room;
    struct sight blind = {room->round, NO_PLAYER, .is_blind = true};
    int level = watcher->sees_all ? SPECTATE_FULL : room->rules.spectate;
    if (level == SPECTATE_NONE)
        return blind;
    if (!*watcher->follow.key)
        return (struct sight){room->round, NO_PLAYER, level == SPECTATE_FULL};
    const struct seat *seat = seat_find(room, watcher->follow.key);
    if (seat && seat->player != NO_PLAYER)
        return (struct sight){room->round, seat->player};
    return knows_round(watcher) ? watcher->audience.sight : blind;
}

/* Tells of a new round, or of a followed player who has only now entered it. */
static void catch_up(struct watcher *watcher)
{
    struct audience *audience = &watcher->audience;
    struct sight sight = sight_for(watcher);
    if (!knows_round(watcher))
        deliver(audience->receiver,
                &(struct wire_event){EVENT_ROUND, .round = room_round_event(watcher->room)});
    if (!knows_round(watcher) || sight.player != audience->sight.player)
        frame_restart(audience, sight);
}

static bool has_news(const struct watcher *watcher)
{
    return knows_round(watcher) ? !watcher->has_result && frame_is_due(&watcher->audience)
                                : watcher->room->phase == PHASE_PLAYING;
}

static void tell_owed_result(struct watcher *watcher)
{
    if (!watcher->room->verdict || watcher->room->phase == PHASE_PUBLISHING ||
        !knows_round(watcher) || watcher->has_result)
        return;
    watcher->has_result = true;
    verdict_tell(watcher->room->verdict, watcher->audience.receiver, NULL);
}

/* The last frame of a round does not wait for its time, since the result is to follow it. */
static void send_frames(struct room *room, bool is_last)
{
    moment now = room->timers->now;
    struct audience **due = allocate((size_t)room->watchers.count * sizeof(struct audience *));
    size_t count = 0;
    LIST_EACH (struct watcher, watcher, &room->watchers, link) {
        bool is_early = watcher->audience.receiver->reads_slowly &&
                        now < watcher->frame_at + SLOW_FRAME_INTERVAL;
        if (!has_news(watcher) || is_behind(watcher) || (is_early && !is_last))
            continue;
        catch_up(watcher);
        watcher->frame_at = now;
        due[count++] = &watcher->audience;
    }
    frame_send(due, count, room->number, room->round ? room->status->turn : 0, room_grace_ms(room));
    free(due);

    room->frame_at = now;
    timer_cancel(room->timers, &room->frame_timer);
    LIST_EACH (struct watcher, watcher, &room->watchers, link) {
        /* The result waits for the frames before it, but a person's one picture is whole. */
        if (!has_news(watcher) || watcher->audience.receiver->reads_slowly)
            tell_owed_result(watcher);
        if (has_news(watcher))
            watchers_update_soon(room);
    }
}

static void on_frames_due(struct timer *timer)
{
    send_frames(CONTAINER_OF(timer, struct room, frame_timer), false);
}

void watchers_update_soon(struct room *room)
{
    if (room->watchers.count > 0 && !timer_is_set(&room->frame_timer))
        timer_set(room->timers, &room->frame_timer, room->frame_at + FRAME_INTERVAL, on_frames_due);
}

void watchers_begin_round(struct room *room)
{
    LIST_EACH (struct watcher, watcher, &room->watchers, link) {
        struct receiver *receiver = watcher->audience.receiver;
        receiver->calls->drop_map(receiver);
        tell_owed_result(watcher);
        watcher->has_result = false;
        watcher->audience.sight.round = NULL;
        /* One that is behind misses whole rounds, rather than have them pile up. */
        if (!is_behind(watcher))
            catch_up(watcher);
    }
    watchers_update_soon(room);
}

void watchers_end_round(struct room *room)
{
    send_frames(room, true);
}

void watchers_tell(struct room *room, const struct wire_event *event)
{
    /* No later frame would make up for word of a pause. */
    bool is_lasting = event->type == EVENT_NOTICE &&
                      (event->notice_kind == NOTICE_PAUSED || event->notice_kind == NOTICE_RESUMED);
    LIST_EACH (struct watcher, watcher, &room->watchers, link)
        if (is_lasting || !is_behind(watcher))
            deliver(watcher->audience.receiver, event);
}

static void watcher_stop(struct watcher *watcher)
{
    watcher->audience.receiver->watcher = NULL;
    list_remove(&watcher->room->watchers, &watcher->link);
    room_count_heads(watcher->room);
    free(watcher);
}

void watchers_dismiss(struct room *room, const char *reason, const char *message)
{
    LIST_EACH (struct watcher, watcher, &room->watchers, link) {
        struct receiver *receiver = watcher->audience.receiver;
        if (reason)
            tell_owed_result(watcher);
        watcher_stop(watcher);
        if (reason)
            deliver(receiver, &(struct wire_event){EVENT_BYE, .bye = {reason, message}});
    }
}

static bool find_followed(const struct room *room, const char *follow, struct name *name,
                          struct error *error)
{
    const struct seat *seat = name_parse(follow, name, error) ? seat_find(room, name->key) : NULL;
    if (!seat)
        return fail(error, ERROR_BAD_REQUEST, "There is no such player to follow in room %s.",
                    room->name.text) ||
               advise(error, ADVICE_LIST_PLAYERS);
    *name = seat->name;
    return true;
}

bool watcher_start(struct room *room, struct receiver *receiver, const char *follow, bool sees_all,
                   struct error *error)
{
    struct name name = {0};
    if (room->phase == PHASE_OVER)
        return fail(error, ERROR_FORBIDDEN, "Room %s has played its last round.", room->name.text);
    if (follow && !find_followed(room, follow, &name, error))
        return false;
    receiver_stop_watching(receiver);

    struct watcher *watcher = allocate(sizeof *watcher);
    *watcher = (struct watcher){
        .audience.receiver = receiver, .room = room, .sees_all = sees_all, .follow = name};
    receiver->watcher = watcher;
    list_append(&room->watchers, &watcher->link);
    room_count_heads(room);
    deliver(receiver, &(struct wire_event){
                          EVENT_WATCHING, .is_reply = true,
                          .watching = {room->name.text, follow ? name.text : NULL, &room->rules}});
    if (room->phase == PHASE_PLAYING) {
        catch_up(watcher);
        watchers_update_soon(room);
    }
    tell_if_paused(room, receiver);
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
    return watcher->room;
}
