#include "server/room/control.h"

#include "server/room/player_list.h"
#include "server/room/state.h"

#include <stdlib.h>
#include <string.h>

struct muted {
    struct link link;
    struct name name;
};

static void announce(struct room *room, struct wire_event notice)
{
    struct buffer memo = {0};
    notice.memo = &memo;
    room_broadcast(room, &notice);
    buffer_clear(&memo);
}

void room_announce(struct room *room, const char *text)
{
    announce(room, (struct wire_event){EVENT_NOTICE, .notice = text});
}

static struct wire_event halt_notice(bool on)
{
    return (struct wire_event){EVENT_NOTICE,
                               .notice = on ? "The host has paused the game." : "The game goes on.",
                               .notice_kind = on ? NOTICE_PAUSED : NOTICE_RESUMED};
}

void tell_if_paused(const struct room *room, struct receiver *receiver)
{
    struct wire_event notice = halt_notice(true);
    if (room->is_paused)
        deliver(receiver, &notice);
}

void room_set_paused(struct room *room, bool on)
{
    if (on == room->is_paused)
        return;
    moment now = room->timers->now;
    ROOM_LOG(room, "%s by the host", on ? "paused" : "resumed");
    announce(room, halt_notice(on));
    room->is_paused = on;
    if (room->phase != PHASE_PLAYING) {
        room->paused_at = now;
        return;
    }
    timer_cancel(room->timers, &room->turn_timer);
    timer_cancel(room->timers, &room->idle_timer);
    room->deadline += on || room->deadline == NEVER ? 0 : now - room->paused_at;
    room->paused_at = room->last_step = now;
    room_watch_deadline(room);
    if (!on)
        room->clock->go_on(room);
    room_review(room);
}

bool room_step(struct room *room, struct error *error)
{
    if (!room->is_paused)
        return fail(error, ERROR_BAD_REQUEST, "Room %s is not paused. Pause it first.",
                    room->name.text);
    if (room->phase != PHASE_PLAYING)
        return fail(error, ERROR_NO_ROUND, "No round is running in room %s.", room->name.text);
    room->clock->step(room);
    return true;
}

void room_restart_later(struct room *room)
{
    room->skips_intermission = room->phase == PHASE_PLAYING || room->phase == PHASE_PUBLISHING;
    if (room->phase == PHASE_PLAYING)
        room_cut_short(room, "the host restarts it");
    else if (room->phase == PHASE_INTERMISSION)
        room_begin_intermission(room, 0);
}

void room_restart(struct room *room)
{
    room_restart_later(room);
    room_review(room);
}

static void replace_playlist(struct room *room, struct playlist *playlist)
{
    /* Until the pause after a series is over, the rules and mazes are not yet the room's own. */
    if (room->loan.is_due) {
        playlist_free(room->loan.loaded);
        room->loan.loaded = playlist;
        return;
    }
    /* The round in hand still needs its own playlist, to hear of its par. */
    if (room->former_playlist)
        playlist_free(room->playlist);
    else
        room->former_playlist = room->playlist;
    room_set_playlist(room, playlist);
}

bool room_load(struct room *room, struct playlist *playlist, struct error *error)
{
    const struct rules *rules = room->loan.is_due ? &room->loan.rules : &room->rules;
    if (room_is_in_last_round(room))
        fail(error, ERROR_FORBIDDEN, "Room %s has no more rounds to start.", room->name.text);
    if (room_is_in_last_round(room) || !playlist_suits(playlist, rules, error)) {
        playlist_free(playlist);
        return false;
    }
    ROOM_LOG(room, "%s", "the host has loaded another maze");
    replace_playlist(room, playlist);
    room_restart(room);
    return true;
}

void room_close(struct room *room)
{
    const char *message = "The host has closed this room.";
    ROOM_LOG(room, "%s", "closed by the host");
    watchers_dismiss(room, "room_closed", message);
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        seat_dismiss(seat, "room_closed", message);
    room_free(room);
}

bool room_kick(struct room *room, const struct name *name, const char *reason, const char *message)
{
    struct seat *seat = seat_find(room, name->key);
    if (!seat || seat->state == SEAT_GONE)
        return false;
    ROOM_LOG(room, "%s is put out (%s)", seat->name.text, reason);
    seat_dismiss(seat, reason, message);
    seat_give_up(seat);
    return true;
}

/* By name rather than by seat, so that leaving and joining again does not lift it. */
static struct muted *find_muted(const struct room *room, const char *key)
{
    LIST_EACH (struct muted, muted, &room->muted, link)
        if (strcmp(muted->name.key, key) == 0)
            return muted;
    return NULL;
}

bool seat_is_muted(const struct seat *seat)
{
    return find_muted(seat->room, seat->name.key) != NULL;
}

static void unmute(struct room *room, struct muted *muted)
{
    list_remove(&room->muted, &muted->link);
    free(muted);
}

void room_unmute_all(struct room *room)
{
    LIST_EACH (struct muted, muted, &room->muted, link)
        unmute(room, muted);
}

bool room_mute(struct room *room, const struct name *name, bool on)
{
    struct muted *muted = find_muted(room, name->key);
    if (!muted && !seat_find(room, name->key))
        return false;
    ROOM_LOG(room, "%s is %s by the host", name->text, on ? "muted" : "unmuted");
    if (muted && !on)
        unmute(room, muted);
    if (!muted && on) {
        muted = allocate(sizeof *muted);
        muted->name = *name;
        list_append(&room->muted, &muted->link);
    }
    return true;
}

json_t *room_status(const struct room *room)
{
    struct room_row row = room_row_of(room);
    json_t *status = must(room_row_to_json(&row));
    json_object_set_new(status, "halted", json_boolean(room->is_paused));
    json_object_set_new(status, "away", json_integer(room->held.count));
    return status;
}

json_t *room_players(struct room *room, int offset)
{
    struct who_row rows[PAGE_MAX];
    struct who_event who = player_list_page(room, offset, rows);
    json_t *players = must(json_array());
    for (int i = 0; i < who.page.count; i++) {
        const struct seat *seat = room->roster[who.page.offset + i];
        const struct error *error = seat->last_error;
        json_t *player = who_row_to_json(&rows[i]);
        json_object_update_new(
            player, json_pack("{ss sb sb so*}", "address", seat->address, "account",
                              seat->has_account, "muted", seat_is_muted(seat), "last_error",
                              error ? json_pack("{ss ss}", "code", error_code_name(error->code),
                                                "message", error->message)
                                    : NULL));
        json_array_append_new(players, player);
    }
    return page_to_json(json_pack("{ss so}", "room", who.room, "players", players), who.page);
}
