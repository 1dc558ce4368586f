#include "server/room/player_list.h"

#include "server/room/state.h"

#include <stdlib.h>

/* A large room keeps its order this long, so that paging through it does not sort it each time. */
#define ORDER_LIFETIME (500 * MILLISECOND)

void player_list_forget(struct room *room)
{
    free(room->roster);
    room->roster = NULL;
}

static void put_in_order(struct room *room)
{
    player_list_forget(room);
    room->roster = allocate((size_t)room->seats.count * sizeof(struct seat *));
    room->roster_count = 0;
    room->roster_at = room->timers->now;

    if (room->round) {
        struct ranked *rows = allocate((size_t)room->status->players * sizeof *rows);
        round_rank(room->round, rows);
        for (int i = 0; i < room->status->players; i++) {
            struct seat *seat = room->seat_of[rows[i].player];
            if (seat && seat->state != SEAT_GONE)
                room->roster[room->roster_count++] = seat;
        }
        free(rows);
    }
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        if (seat->player == NO_PLAYER)
            room->roster[room->roster_count++] = seat;
}

enum presence seat_presence(const struct seat *seat)
{
    if (seat->state != SEAT_PRESENT)
        return PRESENCE_AWAY;
    if (seat->player == NO_PLAYER || seat->room->phase == PHASE_WAITING)
        return PRESENCE_WAITING;
    return seat_is_playing(seat) ? PRESENCE_PLAYING : PRESENCE_FINISHED;
}

struct who_event player_list_page(struct room *room, int offset, struct who_row rows[PAGE_MAX])
{
    bool is_large = room->round && room->status->players > PAGE_MAX;
    if (!room->roster || !is_large || room->timers->now > room->roster_at + ORDER_LIFETIME)
        put_in_order(room);

    struct page page = page_at(offset, room->roster_count);
    for (int i = 0; i < page.count; i++) {
        const struct seat *seat = room->roster[page.offset + i];
        const struct progress *progress = seat->progress;
        rows[i] = (struct who_row){seat->name.text, seat_presence(seat),
                                   progress ? progress->score : 0, progress ? progress->steps : 0,
                                   progress ? progress->body : (struct body){0}};
    }
    return (struct who_event){room->name.text, page, rows, room_grace_ms(room)};
}
