#include "server/room/control.h"

#include "server/room/annex.h"
#include "server/room/clock.h"
#include "server/room/hall.h"
#include "server/room/journal.h"
#include "server/room/phases.h"
#include "server/room/state.h"
#include "server/room/time_limits.h"

void room_announce(struct room *room, const char *text)
{
    room_broadcast(room, (struct wire_event){.type = EVENT_NOTICE, .notice = text});
    LIST_EACH (struct room, table, &room->tables, link)
        room_announce(table, text);
}

static struct wire_event pause_notice(bool on)
{
    return (struct wire_event){.type = EVENT_NOTICE,
                               .notice = on ? "The host has paused the game." : "The game goes on.",
                               .notice_kind = on ? NOTICE_PAUSED : NOTICE_RESUMED};
}

void room_tell_if_paused(const struct room *room, struct receiver *receiver)
{
    struct wire_event notice = pause_notice(true);
    if (room->is_paused)
        deliver(receiver, &notice);
}

void room_review_halt(struct room *room)
{
    bool was_halted = room->is_halted;
    room->is_halted = room->is_paused || room->comeback || room->lobby->is_cut_off;
    if (room->is_halted == was_halted)
        return;
    time_limits_note_halt(room->time_limits);
    if (room->phase != PHASE_PLAYING || room->status->is_over)
        return;
    journal_note_round(room);
    if (room->is_halted)
        clock_stop(room->clock);
    else
        clock_go_on(room->clock);
}

void room_set_paused(struct room *room, bool on)
{
    if (on == room->is_paused)
        return;
    LIST_EACH (struct room, table, &room->tables, link)
        room_set_paused(table, on);
    hall_tell_annexes(room, json_pack("{sb}", "pause", on));
    if (!room->hall)
        ROOM_LOG(room, "%s by the host", on ? "paused" : "resumed");
    room_broadcast(room, pause_notice(on));
    room->is_paused = on;
    journal_note_room(room);
    room_review_halt(room);
    if (room_is_hall(room) || room->phase == PHASE_PLAYING)
        room_review(room);
}

static void review_halts(const struct list *rooms)
{
    LIST_EACH (struct room, room, rooms, link) {
        review_halts(&room->tables);
        room_review_halt(room);
        room_review(room);
    }
}

void lobby_set_cut_off(struct lobby *lobby, bool on)
{
    if (on == lobby->is_cut_off)
        return;
    lobby->is_cut_off = on;
    log_line(lobby->log,
             on ? "ALL ROOMS ARE HALTED until the database is back" : "the rooms go on");
    LIST_EACH (struct room, room, &lobby->rooms, link)
        room_announce(room, on ? "The server has lost its database, so the game waits for that."
                               : "The game goes on.");
    review_halts(&lobby->rooms);
}

bool room_step(struct room *room, struct error *error)
{
    if (!room->is_paused)
        return fail(error, ERROR_BAD_REQUEST, "Room %s is not paused. Pause it first.",
                    room->name.text);
    if (room->phase != PHASE_PLAYING && room->tables.count + room->abroad == 0)
        return fail(error, ERROR_NO_ROUND, "No round is running in room %s.", room->name.text);
    hall_tell_annexes(room, json_pack("{sb}", "step", true));
    LIST_EACH (struct room, table, &room->tables, link)
        room_step(table, error);
    if (room->phase == PHASE_PLAYING)
        clock_step(room->clock);
    return true;
}

void room_restart(struct room *room)
{
    hall_call_off_tables(room);
    room->skips_intermission = room->phase == PHASE_PLAYING || room->phase == PHASE_PUBLISHING;
    if (room->phase == PHASE_PLAYING)
        room_cut_short(room, "the host restarts it");
    else if (room->phase == PHASE_INTERMISSION)
        room_begin_intermission(room, 0);
    room_review(room);
}

void room_close(struct room *room)
{
    const char *message = "The host has closed this room.";
    ROOM_LOG(room, "%s", "closed by the host");
    hall_tell_annexes(room, json_pack("{sb}", "close", true));
    LIST_EACH (struct room, table, &room->tables, link)
        table_close(table);
    if (room->observer)
        room->observer->calls->say_bye(room->observer, "room_closed", message);
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        seat_dismiss(seat, "room_closed", message);
    struct lobby *lobby = room->lobby;
    journal_erase(room);
    room_free(room);
    if (lobby->host_rooms_open == 0)
        log_line(lobby->log, "none of the host's rooms is open now; maze admin open makes one");
}

void room_put_away(struct room *room)
{
    room_free(room);
}

void room_close_when_free(struct room *room, bool on)
{
    room->is_closing = on;
    if (on && room->phase == PHASE_OVER)
        room_close(room);
    else if (on)
        room_review(room);
}

void room_set_code(struct room *room, const char *code)
{
    *room->code_hash = '\0';
    if (code)
        secret_hash(code, room->code_hash);
}

bool room_kick(struct room *room, const struct name *name, const char *reason, const char *message)
{
    struct seat *seat = seat_find(room, name->key);
    if (!seat || seat->state == SEAT_GONE)
        return false;
    if (seat->is_abroad)
        hall_tell_annexes(
            room, json_pack("{ss ss ss}", "kick", reason, "message", message, "name", name->text));
    ROOM_LOG(room, "%s is put out (%s)", seat->name.text, reason);
    seat_dismiss(seat, reason, message);
    seat_give_up(seat);
    return true;
}

json_t *room_status(const struct room *room)
{
    struct room_row row = room_row_of(room);
    json_t *status = must(room_row_to_json(&row));
    json_object_set_new(status, "halted", json_boolean(room->is_paused));
    json_object_set_new(status, "away", json_integer(room->held.count));
    if (room->origin == ROOM_KEPT)
        json_object_set_new(status, "kept", json_true());
    return status;
}
