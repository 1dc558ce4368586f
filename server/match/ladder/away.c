/* A ladder's matches on other nodes. The hall does all the pairing, and an annex plays and saves a
 * bout as the hall would. */
#include "protocol/message.h"
#include "server/match/ladder/state.h"
#include "server/room/annex.h"
#include "server/room/hall.h"
#include "server/room/room.h"
#include "server/room/seat.h"

#include <stdlib.h>
#include <string.h>

#define RIVAL_TIME (3 * SECOND) /* to arrive */

static struct directory *directory_of(const struct ladder *ladder)
{
    return room_lobby(ladder->host.hall)->directory;
}

/* The hall's side */

/* Of a node, without this ladder, whose own count is more up to date. */
static int other_load(const struct directory *directory, int64_t node, const char *hall_key)
{
    int load = 0;
    size_t length = strlen(hall_key);
    LIST_EACH (struct directory_entry, entry, &directory->entries, link)
        if (entry->node == node && (strncmp(entry->key, hall_key, length) != 0 ||
                                    (entry->key[length] && entry->key[length] != *ANNEX_MARK)))
            load += entry->players + !key_is_of_annex(entry->key);
    return load;
}

static struct directory_entry *least_busy_annex(const struct ladder *ladder,
                                                struct seat *const seats[2])
{
    const struct directory *directory = directory_of(ladder);
    const struct room *hall = ladder->host.hall;
    struct board board = room_board(hall);
    int least =
        other_load(directory, directory->own_node, board.room.key) + 2 * hall_table_count(hall);
    struct directory_entry *best = NULL;
    LIST_EACH (struct directory_entry, entry, &directory->entries, link) {
        char key[NAME_KEY_SIZE];
        if (!key_is_of_annex(entry->key) || entry->node == directory->own_node)
            continue;
        annex_key(board.room.key, entry->node, key);
        if (strcmp(key, entry->key) != 0 || !seat_can_travel(seats[0], entry) ||
            !seat_can_travel(seats[1], entry))
            continue;
        int load = other_load(directory, entry->node, board.room.key) + entry->sent;
        best = load < least ? entry : best;
        least = int_min(load, least);
    }
    return best;
}

bool away_send(struct ladder *ladder, struct seat *const seats[2])
{
    const struct room *hall = ladder->host.hall;
    /* Only here can it be watched, or counted towards the last round. */
    if (!directory_of(ladder) || ladder->match.rules.rounds > 0 ||
        hall_has_watcher_for(hall, seats[0]) || hall_has_watcher_for(hall, seats[1]))
        return false;
    struct directory_entry *annex = least_busy_annex(ladder, seats);
    if (!annex)
        return false;
    annex->sent += 2;
    for (int side = 0; side < 2; side++)
        seat_travel(seats[side], annex, json_pack("{ss}", "rival", seat_name(seats[!side])));
    return true;
}

static void count_back(const struct ladder *ladder, const char *annex_key)
{
    struct directory_entry *annex = directory_find(directory_of(ladder), annex_key);
    if (annex && annex->sent > 0)
        annex->sent--;
}

void away_take_news(struct match *match, const char *from, const json_t *news)
{
    struct match_record record = {0};
    const char *names[2];
    if (json_object_get(news, "absent"))
        count_back(ladder_of(match), from);
    else if (json_unpack((json_t *)news, "{s[si] s[si]}", "first", &names[0],
                         &record.players[0].rank, "second", &names[1],
                         &record.players[1].rank) == 0 &&
             name_parse(names[0], &record.players[0].name, &(struct error){0}) &&
             name_parse(names[1], &record.players[1].name, &(struct error){0}))
        ladder_follow_ratings(ladder_of(match), &record);
}

/* Both sides */

void away_note_arrival(struct match *match, const struct name *name, const json_t *ticket)
{
    struct ladder *ladder = ladder_of(match);
    struct rung *rung = rung_of(ladder, name);
    rung->was_silent = field_is_true(ticket, "silent");
    if (room_is_annex(ladder->host.hall)) {
        free(rung->rival);
        rung->rival = must(strdup(field_text(ticket, "rival")));
        rung->rests_until = ladder->timers->now + RIVAL_TIME;
    } else {
        count_back(ladder, field_text(ticket, "from"));
        rung->rests_until = ladder->timers->now + ladder->host.rules.pause_ms * MILLISECOND;
    }
}

/* The annex's side */

void away_report(const struct ladder *annex, const struct match_record *record)
{
    const struct match_player *players = record->players;
    annex_tell_hall(annex->host.hall,
                    json_pack("{s[si] s[si]}", "first", players[0].name.text, players[0].rank,
                              "second", players[1].name.text, players[1].rank));
}

static void stop_waiting(struct rung *rung)
{
    free(rung->rival);
    rung->rival = NULL;
}

static void meet_rival(struct ladder *annex, struct rung *rung)
{
    struct room *hall = annex->host.hall;
    struct name name;
    struct rung *other = name_parse(rung->rival, &name, &(struct error){0})
                             ? INDEX_FIND(&annex->by_key, name.key, struct rung, name.key)
                             : NULL;
    struct seat *seats[2] = {hall_find_free(hall, &rung->name),
                             other ? hall_find_free(hall, &other->name) : NULL};
    if (!seats[0] || !seats[1] || !other->rival || strcmp(other->rival, rung->name.text) != 0 ||
        !hall_is_open(hall))
        return;
    stop_waiting(rung);
    stop_waiting(other);
    bout_start(&annex->host, seats);
}

static void send_home(struct ladder *annex, struct rung *rung)
{
    struct room *hall = annex->host.hall;
    struct seat *seat = hall_find_free(hall, &rung->name);
    const struct directory_entry *home = annex_find_hall(hall);
    stop_waiting(rung);
    if (!seat)
        annex_give_up(hall, &rung->name);
    else if (home && seat_can_travel(seat, home))
        seat_travel(seat, home, json_pack("{sb}", "silent", rung->was_silent));
    else
        return;
    rung_free(annex, rung);
}

void away_review(struct ladder *annex)
{
    struct room *hall = annex->host.hall;
    /* Those of a journal have no rung yet. */
    for (struct seat *seat = hall_next_unplaced(hall, NULL); seat;
         seat = hall_next_unplaced(hall, seat))
        rung_of(annex, seat_full_name(seat));
    LIST_EACH (struct rung, rung, &annex->rungs, link) {
        if (hall_find_table(hall, rung->name.key))
            continue;
        if (rung->rival && annex->timers->now < rung->rests_until)
            meet_rival(annex, rung);
        else
            send_home(annex, rung);
    }
}
