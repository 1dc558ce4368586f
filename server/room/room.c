/* Making a room and taking it apart, and what others may read of it. */
#include "server/room/room.h"

#include "server/room/annex.h"
#include "server/room/chat.h"
#include "server/room/clock.h"
#include "server/room/comeback.h"
#include "server/room/departures.h"
#include "server/room/directory.h"
#include "server/room/drawings.h"
#include "server/room/hall.h"
#include "server/room/journal.h"
#include "server/room/player_list.h"
#include "server/room/results.h"
#include "server/room/rival_updates.h"
#include "server/room/state.h"
#include "server/room/time_limits.h"
#include "server/room/waiting_notices.h"

#include <stdlib.h>
#include <string.h>

#define DESERTION_LIMIT (5 * MINUTE)

static struct room *make_room(struct lobby *lobby, const struct name *name,
                              const struct room_plan *plan, struct match *match)
{
    struct room *room = allocate(sizeof *room);
    *room = (struct room){.lobby = lobby,
                          .timers = lobby->timers,
                          .name = *name,
                          .match = match,
                          .rules = match->rules};
    match->room = room;
    if (plan->code)
        secret_hash(plan->code, room->code_hash);
    else if (plan->code_hash)
        snprintf(room->code_hash, sizeof room->code_hash, "%s", plan->code_hash);
    room->origin = plan->origin;
    room->creator = plan->creator;
    if (plan->creator_address)
        snprintf(room->creator_address, ADDRESS_SIZE, "%s", plan->creator_address);
    room->clock = clock_new(room);
    room->time_limits = time_limits_new(room);
    room->results = results_new(room);
    room->rival_updates = rival_updates_new(room);
    room->waiting_notices = waiting_notices_new(room);
    return room;
}

struct room *room_new_table(struct room *hall, struct match *match)
{
    struct room *table = make_room(hall->lobby, &hall->name,
                                   &(struct room_plan){.code_hash = hall->code_hash}, match);
    table->hall = hall;
    table->chat = hall->chat;
    table->journal = journal_new(table);
    list_append(&hall->tables, &table->link);
    return table;
}

static void tell_directory(const struct lobby *lobby)
{
    if (lobby->directory)
        lobby->directory->calls->note_change(lobby->directory);
}

struct room *room_new(struct lobby *lobby, const struct name *name, const struct room_plan *plan,
                      struct match *match)
{
    struct room *room = make_room(lobby, name, plan, match);
    room->chat = chat_new();
    room->journal = journal_new(room);
    list_append(&lobby->rooms, &room->link);
    index_add(&lobby->room_names, room->name.key);
    if (!plan->annex_key)
        look_index_add(&lobby->room_looks, &room->name);
    if (plan->creator)
        ROOM_LOG(room, "created from %s", room->creator_address);
    lobby->host_rooms_open += room_is_hosts(room);
    room_count_heads(room);
    tell_directory(lobby);
    return room;
}

static void close_matches(struct match *match)
{
    while (match) {
        struct match *interrupted = match->interrupted;
        match->room = NULL;
        match->interrupted = NULL;
        match->kind->room_closed(match);
        match = interrupted;
    }
}

static void unlist(struct room *room)
{
    if (room->hall) {
        list_remove(&room->hall->tables, &room->link);
        return;
    }
    room->lobby->host_rooms_open -= room_is_hosts(room) && room->phase != PHASE_OVER;
    list_remove(&room->lobby->rooms, &room->link);
    index_remove(&room->lobby->room_names, room->name.key);
    if (!room_is_annex(room))
        look_index_remove(&room->lobby->room_looks, &room->name);
    chat_free(room->chat);
    tell_directory(room->lobby);
}

void room_free(struct room *room)
{
    LIST_EACH (struct room, table, &room->tables, link)
        room_free(table);
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        seat_free(seat);
    if (room->observer)
        room->observer->calls->room_closed(room->observer);
    timer_cancel(room->timers, &room->desertion_timer);
    timer_cancel(room->timers, &room->intermission_timer);
    unlist(room);

    journal_free(room->journal);
    comeback_free(room->comeback);
    clock_free(room->clock);
    time_limits_free(room->time_limits);
    results_free(room->results);
    rival_updates_free(room->rival_updates);
    waiting_notices_free(room->waiting_notices);
    drawings_forget(room);
    departures_forget(room);
    player_list_forget(room);
    feed_free(room->feed);
    live_ranks_forget(&room->ranks);
    prepared_maze_release(room->maze);
    close_matches(room->match);
    free(room);
}

static void on_deserted(struct timer *timer)
{
    struct room *room = CONTAINER_OF(timer, struct room, desertion_timer);
    ROOM_LOG(room, "closed, after standing empty for %d minutes", (int)(DESERTION_LIMIT / MINUTE));
    journal_erase(room);
    room_free(room);
}

void room_count_heads(struct room *room)
{
    if (room_is_hosts(room) || room->present + room_watchers(room) > 0)
        timer_cancel(room->timers, &room->desertion_timer);
    else
        timer_set(room->timers, &room->desertion_timer, room->timers->now + DESERTION_LIMIT,
                  on_deserted);
}

void room_add_present(struct room *room, int count)
{
    room->present += count;
    if (room->hall)
        room->hall->present += count;
    room_count_heads(room_hall(room));
}

void room_broadcast(struct room *room, struct wire_event event)
{
    struct buffer memo = {0};
    event.memo = &memo;
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        if (seat->receiver)
            deliver(seat->receiver, &event);
    if (room->observer)
        room->observer->calls->tell(room->observer, &event);
    buffer_clear(&memo);
}

struct room_observer *room_observer(const struct room *room)
{
    return room->observer;
}

void room_set_observer(struct room *room, struct room_observer *observer)
{
    room->observer = observer;
}

void room_set_watchers(struct room *room, int count)
{
    room->observer->watchers = count;
    room_count_heads(room);
}

const char *room_name(const struct room *room)
{
    return room->name.text;
}

bool room_is_named(const struct room *room, const char *name)
{
    struct name parsed;
    return name_parse(name, &parsed, &(struct error){0}) &&
           strcmp(parsed.key, room_board(room).room.key) == 0;
}

struct lobby *room_lobby(const struct room *room)
{
    return room->lobby;
}

struct board room_board(const struct room *room)
{
    struct board board = {.room = room->name, .is_guests = !room_is_hosts(room)};
    board.room.key[strcspn(board.room.key, ANNEX_MARK)] = '\0';
    memcpy(board.code_hash, room->code_hash, sizeof board.code_hash);
    return board;
}

enum phase room_phase(const struct room *room)
{
    return room->phase;
}

int room_players(const struct room *room)
{
    return room->present;
}

bool room_is_unused(const struct room *room)
{
    return room->phase == PHASE_WAITING &&
           room->seats.count + room->tables.count + room_watchers(room) == 0 &&
           room->match->kind->gives_way && room_is_hosts(room) && !room_is_annex(room);
}

bool room_is_paused(const struct room *room)
{
    return room->is_paused;
}

bool room_is_hosts(const struct room *room)
{
    return !*room->creator_address;
}

const char *room_creator_address(const struct room *room)
{
    return room->creator_address;
}

enum room_origin room_origin(const struct room *room)
{
    return room->origin;
}

void room_set_origin(struct room *room, enum room_origin origin)
{
    room->origin = origin;
}

job_owner room_owner(const struct room *room)
{
    return room_is_hosts(room) ? OWNER_HOST : job_owner_at(room->creator_address);
}

const struct rules *room_rules(const struct room *room)
{
    return &room->rules;
}

int room_round_number(const struct room *room)
{
    return room->number;
}

const struct feed *room_feed(const struct room *room)
{
    return room->feed;
}

const struct live_ranks *room_ranks(struct room *room)
{
    live_ranks_refresh(&room->ranks, feed_round(room->feed), room->timers->now);
    return &room->ranks;
}

const char *room_presence_of(const struct room *room, const char *key)
{
    const struct seat *seat = seat_find(room, key);
    return seat && seat->state != SEAT_GONE ? presence_name(seat_presence(seat)) : NULL;
}

const struct name *room_find_player(const struct room *room, const char *key, player_id *player)
{
    const struct seat *seat = seat_find(room, key);
    *player = seat && seat->room == room ? seat->subscriber.player : NO_PLAYER;
    return seat ? &seat->name : NULL;
}

struct room_row room_row_of(const struct room *room)
{
    static const char *const states[] = {[PHASE_WAITING] = "waiting",
                                         [PHASE_PLAYING] = "playing",
                                         [PHASE_PUBLISHING] = "paused",
                                         [PHASE_INTERMISSION] = "paused",
                                         [PHASE_OVER] = "over"};
    int watchers = room_watchers(room);
    LIST_EACH (struct room, table, &room->tables, link)
        watchers += room_watchers(table);
    return (struct room_row){
        .name = room->name.text,
        .state = states[room->tables.count + room->abroad > 0 ? PHASE_PLAYING : room->phase],
        .match = room_is_hall(room) ? room->match->kind->name : NULL,
        .mode = (enum mode_id)room->rules.mode,
        .clock = (enum clock_id)room->rules.clock,
        .round = room->number,
        .players = room->present + room->abroad,
        .watchers = watchers,
        .is_private = *room->code_hash != '\0',
        .needs_account = !room->rules.guests,
        .by_guest = !room_is_hosts(room)};
}
