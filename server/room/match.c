#include "server/match/match.h"

#include "server/room/control.h"
#include "server/room/state.h"

bool room_is_lent(const struct room *room)
{
    return room->series != NULL;
}

bool series_begin(struct series *series, struct room *room, struct error *error)
{
    if (room->series || room_is_in_last_round(room)) {
        playlist_free(series->playlist);
        series->playlist = NULL;
        return fail(error, ERROR_FORBIDDEN, "Room %s is not free for a contest.", room->name.text);
    }
    room->series = series;
    series->room = room;
    room_announce(room, "A contest begins.");
    /* First, so that nobody's going can start or end a round of the series. */
    room_restart_later(room);
    LIST_EACH (struct seat, seat, &room->seats, in_room) {
        if (seat->has_account || seat->state == SEAT_GONE)
            continue;
        seat_dismiss(seat, "contest", "A contest has begun in this room, and it takes no guests.");
        seat_free(seat);
    }
    room_review(room);
    return true;
}

void series_end(struct series *series)
{
    struct room *room = series->room;
    if (!room)
        return;
    playlist_free(series->playlist);
    series->playlist = NULL;
    series->room = NULL;
    room->series = NULL;
    room->is_graded = false;
    room->loan.is_due = room->loan.is_out;
    LIST_EACH (struct seat, seat, &room->held, in_held)
        seat_hold(seat);
    if (room->phase == PHASE_PLAYING)
        room_cut_short(room, "the contest is stopped");
    /* From on_round, the room is in the middle of a review already. */
    if (room->phase != PHASE_PUBLISHING)
        room_review(room);
}

static void take_back(struct room *room)
{
    struct loan *loan = &room->loan;
    room_set_rules(room, &loan->rules);
    if (loan->playlist) {
        playlist_free(room->playlist);
        room->playlist = loan->playlist;
        room->next_seed = loan->next_seed;
    }
    room->seed_offset = 0;
    if (loan->loaded) {
        playlist_free(room->playlist);
        room_set_playlist(room, loan->loaded);
    }
    *loan = (struct loan){0};
}

static void lend(struct room *room, struct series *series)
{
    room->loan = (struct loan){.is_out = true, .rules = room->rules, .next_seed = room->next_seed};
    room_set_rules(room, &series->rules);
    room->seed_offset = room->number - series->first;
    if (series->playlist) {
        room->loan.playlist = room->playlist;
        room_set_playlist(room, series->playlist);
        series->playlist = NULL;
    }
}

void series_settle(struct room *room)
{
    if (room->loan.is_due)
        take_back(room);
    if (room->series && !room->loan.is_out)
        lend(room, room->series);
}

void series_prepare_round(struct room *room)
{
    room->is_graded = room->series != NULL;
    if (!room->is_graded || room->series->steps_per_tile == 0)
        return;
    const struct maze *maze = room->stage->maze;
    int open = maze->width * maze->height - maze_count(maze, TILE_WALL);
    room->rules.max_steps = room->series->steps_per_tile * open;
}

void series_release(struct room *room)
{
    if (room->series) {
        playlist_free(room->series->playlist);
        room->series->playlist = NULL;
        room->series->room = NULL;
    }
    playlist_free(room->loan.playlist);
    playlist_free(room->loan.loaded);
}

void series_expect(struct series *series, const struct name *account)
{
    if (!seat_find(series->room, account->key))
        seat_reserve(series->room, account);
}

const char *room_presence_of(const struct room *room, const char *key)
{
    const struct seat *seat = seat_find(room, key);
    return seat && seat->state != SEAT_GONE ? presence_name(seat_presence(seat)) : NULL;
}

const char *lobby_whereabouts(const struct lobby *lobby, const char *key)
{
    for (struct room *room = lobby_next(lobby, NULL); room; room = lobby_next(lobby, room)) {
        const struct seat *seat = seat_find(room, key);
        if (seat && seat->receiver)
            return room->name.text;
    }
    return NULL;
}
