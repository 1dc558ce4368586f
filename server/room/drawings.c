#include "server/room/drawings.h"

#include "server/room/chat.h"
#include "server/room/journal.h"
#include "server/room/results.h"
#include "server/room/state.h"

#include <stdlib.h>

enum {
    ROOM_MAX_TILES = 64 * DRAWING_MAX_TILES
};

struct drawer {
    struct drawing drawing;
    int64_t allowance;
    moment counted_at;
    size_t recorded_bytes;
    bool is_recorded, was_too_fast, was_full;
};

struct drawings {
    struct drawer **by_player; /* each is NULL until it draws */
    size_t capacity;
    size_t tiles;
};

void drawings_forget(struct room *room)
{
    struct drawings *drawings = room->drawings;
    if (!drawings)
        return;
    for (size_t i = 0; i < drawings->capacity; i++) {
        if (drawings->by_player[i])
            drawing_release(&drawings->by_player[i]->drawing);
        free(drawings->by_player[i]);
    }
    free((void *)drawings->by_player);
    free(drawings);
    room->drawings = NULL;
}

static struct drawer *find_drawer(const struct drawings *drawings, player_id player)
{
    bool is_listed = drawings && player != NO_PLAYER && (size_t)player < drawings->capacity;
    return is_listed ? drawings->by_player[player] : NULL;
}

const struct drawing *drawings_of(const struct room *room, player_id player)
{
    const struct drawer *drawer = find_drawer(room->drawings, player);
    return drawer ? &drawer->drawing : NULL;
}

void drawings_note_actions(struct room *room, player_id player, int count)
{
    struct drawer *drawer = find_drawer(room->drawings, player);
    if (drawer)
        drawer->allowance += (int64_t)count * MARK_ALLOWANCE_PER_ACTION;
}

static struct drawer *drawer_of(struct room *room, size_t player)
{
    if (!room->drawings)
        room->drawings = allocate(sizeof *room->drawings);
    struct drawings *drawings = room->drawings;
    drawings->by_player = (struct drawer **)array_grow(
        (void *)drawings->by_player, &drawings->capacity, player + 1, sizeof(struct drawer *));
    if (!drawings->by_player[player]) {
        drawings->by_player[player] = allocate(sizeof(struct drawer));
        *drawings->by_player[player] = (struct drawer){
            .allowance = MARK_ALLOWANCE_MOST, .counted_at = room->timers->now, .is_recorded = true};
    }
    return drawings->by_player[player];
}

static bool spend(struct drawer *drawer, const struct seat *seat, int cost)
{
    int64_t seconds = (seat->room->timers->now - drawer->counted_at) / SECOND;
    drawer->counted_at += seconds * SECOND;
    drawer->allowance += seconds * MARK_ALLOWANCE_PER_SECOND;
    if (drawer->allowance > MARK_ALLOWANCE_MOST)
        drawer->allowance = MARK_ALLOWANCE_MOST;
    if (drawer->allowance < cost)
        return false;
    drawer->allowance -= cost;
    return true;
}

/* Not an error, at which most bots would exit. */
static void tell_once(const struct seat *seat, bool *was_told, const char *sentence)
{
    if (!*was_told)
        deliver(seat->receiver, &(struct wire_event){.type = EVENT_NOTICE, .notice = sentence});
    *was_told = true;
}

/* False if some of it did not fit. */
static bool draw(struct room *room, player_id player, const struct mark_change *change)
{
    struct drawer *drawer = drawer_of(room, (size_t)player);
    size_t of_others = room->drawings->tiles - drawer->drawing.size;
    size_t most = (size_t)int_min(DRAWING_MAX_TILES, (int)(ROOM_MAX_TILES - of_others));
    bool has_fit = drawing_apply(&drawer->drawing, change, most);
    room->drawings->tiles = of_others + drawer->drawing.size;

    if (drawer->is_recorded)
        drawer->is_recorded =
            results_record_mark(room->results, player, change, &drawer->recorded_bytes);
    if (room->observer)
        room->observer->calls->marks_changed(room->observer);
    journal_note_round(room);
    return has_fit;
}

void drawings_recover(struct room *room, player_id player, const struct mark_change *change)
{
    draw(room, player, change);
}

void drawings_mark(struct seat *seat, struct mark_change *change)
{
    deliver(seat->receiver, &(struct wire_event){.type = EVENT_OK, .is_reply = true});
    /* Labels would be a way round the host's mute. */
    if (seat->room->phase != PHASE_PLAYING || !seat_is_in_round(seat) || chat_is_muted(seat))
        return;
    struct drawer *drawer = drawer_of(seat->room, (size_t)seat->subscriber.player);
    if (!spend(drawer, seat, int_max(change->count, 1))) {
        tell_once(seat, &drawer->was_too_fast,
                  "Some marks were dropped: a player may name 1,024 tiles a move, and 4,096 more "
                  "each second.");
        return;
    }
    const struct maze *maze = seat->room->maze->maze;
    if (mark_change_crop(change, maze->width, maze->height) &&
        !draw(seat->room, seat->subscriber.player, change))
        tell_once(seat, &drawer->was_full,
                  "Some marks were dropped: a player may mark 4,096 tiles at a time, and a room "
                  "262,144. Clear the old ones.");
}
