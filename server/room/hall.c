#include "server/room/hall.h"

#include "server/room/annex.h"
#include "server/room/clock.h"
#include "server/room/phases.h"
#include "server/room/player_list.h"
#include "server/room/state.h"

bool room_is_hall(const struct room *room)
{
    return room->match->kind->review_hall != NULL;
}

struct room *room_hall(struct room *room)
{
    return room->hall ? room->hall : room;
}

bool hall_is_open(const struct room *hall)
{
    return hall->phase == PHASE_WAITING && !hall->is_paused && !hall->lobby->is_cut_off &&
           !room_is_in_last_round(hall);
}

int hall_table_count(const struct room *hall)
{
    return hall->tables.count;
}

int hall_present(const struct room *hall)
{
    return hall->present + hall->abroad;
}

struct seat *hall_next_unplaced(const struct room *hall, const struct seat *after)
{
    return after ? LIST_AFTER(&hall->seats, after, struct seat, in_room)
                 : LIST_HEAD_OF(&hall->seats, struct seat, in_room);
}

struct seat *hall_next_free(const struct room *hall, const struct seat *after)
{
    struct seat *seat = hall_next_unplaced(hall, after);
    while (seat && seat->state != SEAT_PRESENT)
        seat = hall_next_unplaced(hall, seat);
    return seat;
}

struct seat *hall_find_free(const struct room *hall, const struct name *name)
{
    struct seat *seat = hall_find_unplaced(hall, name);
    return seat && seat->state == SEAT_PRESENT ? seat : NULL;
}

struct seat *hall_find_unplaced(const struct room *hall, const struct name *name)
{
    struct seat *seat = seat_find(hall, name->key);
    return seat && seat->room == hall && seat->state != SEAT_GONE ? seat : NULL;
}

struct room *hall_find_table(const struct room *hall, const char *key)
{
    if (!key)
        return LIST_HEAD_OF(&hall->tables, struct room, link);
    const struct seat *seat = seat_find(hall, key);
    return seat && seat->room != hall ? seat->room : NULL;
}

struct seat *table_find_seat(const struct room *table, const struct name *name)
{
    struct seat *seat = seat_find(table, name->key);
    return seat && seat->state != SEAT_GONE ? seat : NULL;
}

/* The hall goes on counting it, and finding it by name. */
static void move_seat(struct seat *seat, struct room *to)
{
    struct room *from = seat->room;
    if (seat->receiver)
        seat->receiver->calls->drop_map(seat->receiver);
    seat_stop_playing(seat);
    timer_cancel(from->timers, &seat->hold_timer);
    feed_unsubscribe(from->feed, &seat->subscriber);
    list_remove(&from->held, &seat->in_held);
    list_remove(&from->seats, &seat->in_room);
    list_append(&to->seats, &seat->in_room);
    player_list_forget(from);
    seat->room = to;
    if (to->hall) {
        index_add(&to->seat_names, seat->name.key);
        to->present += seat->receiver != NULL;
        clock_note_sign_of_life(seat);
    } else {
        index_remove(&from->seat_names, seat->name.key);
    }
    if (seat->state == SEAT_HELD)
        seat_hold(seat);
}

void table_open(struct room *hall, struct match *match, struct seat *const *seats, int count)
{
    struct room *table = room_new_table(hall, match);
    for (int i = 0; i < count; i++)
        move_seat(seats[i], table);
    if (hall->observer)
        hall->observer->calls->table_opened(hall->observer, table);
}

void table_close(struct room *table)
{
    LIST_EACH (struct seat, seat, &table->seats, in_room)
        if (seat->state != SEAT_GONE)
            move_seat(seat, table->hall);
    room_free(table);
}

void hall_call_off_tables(struct room *hall)
{
    hall_tell_annexes(hall, json_pack("{sb}", "restart", true));
    LIST_EACH (struct room, table, &hall->tables, link) {
        table->is_called_off = true;
        room_restart(table);
    }
}

void hall_review_tables(struct room *hall)
{
    LIST_EACH (struct room, table, &hall->tables, link)
        room_review(table);
}
