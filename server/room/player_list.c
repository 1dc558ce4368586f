#include "server/room/player_list.h"

#include "server/room/chat.h"
#include "server/room/hall.h"
#include "server/room/state.h"

#include <stdlib.h>

/* A large room keeps its order this long, so that paging through it does not sort it each time. */
#define ORDER_LIFETIME (500 * MILLISECOND)

struct player_list {
    moment made_at;
    int count;
    struct seat *seats[];
};

void player_list_forget(struct room *room)
{
    free(room->player_list);
    room->player_list = NULL;
}

static bool hides_scores(const struct room *room)
{
    return room->feed && sight_hides_scores(feed_round(room->feed));
}

static struct player_list *list_hall(const struct room *hall)
{
    size_t most = (size_t)hall->seats.count;
    LIST_EACH (struct room, table, &hall->tables, link)
        most += (size_t)table->seats.count;
    struct player_list *list = allocate(sizeof *list + most * sizeof(struct seat *));
    LIST_EACH (struct room, table, &hall->tables, link)
        LIST_EACH (struct seat, seat, &table->seats, in_room)
            if (seat->state != SEAT_GONE)
                list->seats[list->count++] = seat;
    LIST_EACH (struct seat, seat, &hall->seats, in_room)
        if (seat->state != SEAT_GONE)
            list->seats[list->count++] = seat;
    return list;
}

static struct player_list *put_in_order(const struct room *room)
{
    struct player_list *list =
        allocate(sizeof *list + (size_t)room->seats.count * sizeof(struct seat *));
    list->made_at = room->timers->now;
    bool is_ranked = room->feed && !hides_scores(room);
    if (is_ranked) {
        struct ranked *rows = allocate((size_t)room->status->players * sizeof *rows);
        round_rank(feed_round(room->feed), rows);
        for (int i = 0; i < room->status->players; i++) {
            struct seat *seat = room_seat_of(room, rows[i].player);
            if (seat && seat->state != SEAT_GONE)
                list->seats[list->count++] = seat;
        }
        free(rows);
    }
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        if (!seat_is_in_round(seat) || (!is_ranked && seat->state != SEAT_GONE))
            list->seats[list->count++] = seat;
    return list;
}

static struct who_row row_of(const struct seat *seat)
{
    struct progress progress = seat_is_in_round(seat) ? *seat_progress(seat) : (struct progress){0};
    return (struct who_row){.name = seat->name.text,
                            .state = seat_presence(seat),
                            .score = progress.score,
                            .steps = progress.steps,
                            .body = progress.body};
}

static struct who_event whole_page(struct room *room, int offset, struct who_row rows[PAGE_MAX])
{
    bool is_large = !room_is_hall(room) && room->feed && room->status->players > PAGE_MAX;
    if (!room->player_list || !is_large ||
        room->timers->now > room->player_list->made_at + ORDER_LIFETIME) {
        player_list_forget(room);
        room->player_list = room_is_hall(room) ? list_hall(room) : put_in_order(room);
    }
    struct page page = page_at(offset, room->player_list->count);
    for (int i = 0; i < page.count; i++)
        rows[i] = row_of(room->player_list->seats[page.offset + i]);
    return (struct who_event){
        .room = room->name.text, .page = page, .rows = rows, .grace_ms = room_grace_ms(room)};
}

struct who_event player_list_page(struct room *room, int offset, const struct seat *asker,
                                  struct who_row rows[PAGE_MAX])
{
    struct who_event who = whole_page(room, offset, rows);
    for (int i = 0; i < who.page.count; i++) {
        const struct seat *seat = room->player_list->seats[who.page.offset + i];
        rows[i].is_score_hidden = seat != asker && hides_scores(seat->room);
        rows[i].score = rows[i].is_score_hidden ? 0 : rows[i].score;
    }
    return who;
}

json_t *player_list_for_host(struct room *room, int offset)
{
    struct who_row rows[PAGE_MAX];
    struct who_event who = whole_page(room, offset, rows);
    json_t *players = must(json_array());
    for (int i = 0; i < who.page.count; i++) {
        const struct seat *seat = room->player_list->seats[who.page.offset + i];
        const struct error *error = seat->last_error;
        json_t *player = who_row_to_json(&rows[i]);
        json_object_update_new(
            player, json_pack("{ss sb sb so*}", "address", seat->address, "account",
                              seat->has_account, "muted", chat_is_muted(seat), "last_error",
                              error ? json_pack("{ss ss}", "code", error_code_name(error->code),
                                                "message", error->message)
                                    : NULL));
        json_array_append_new(players, player);
    }
    return page_to_json(json_pack("{ss so}", "room", who.room, "players", players), who.page);
}
