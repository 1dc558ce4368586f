/* A hall's tables on other nodes. Each node has an annex for them: a hall of the same name, which
 * no list shows, and whose key is the hall's with @ and a number after it.
 *
 * A player travels there for a match and back, with its session, and its client notices nothing.
 * Meanwhile the hall keeps a seat for it that is abroad. If the journey fails, that is the seat
 * which its resume token finds. */
#ifndef ROOM_ANNEX_H
#define ROOM_ANNEX_H

#include "server/room/directory.h"
#include "server/room/match.h"

#define ANNEX_MARK "@"

bool key_is_of_annex(const char *key);
/* That of the annex which a node opens. It keeps the key if another node takes it over. */
void annex_key(const char *hall_key, int64_t node, char key[NAME_KEY_SIZE]);
bool room_is_annex(const struct room *room);
/* NULL if the hall has closed. */
const struct directory_entry *annex_find_hall(const struct room *annex);
/* One on this node, of the hall of that name, in which that player sits; or NULL. */
struct room *lobby_find_annex(const struct lobby *lobby, const char *hall,
                              const struct name *player);
/* Frees it, and erases its journal. It must have no seats. */
void annex_discard(struct room *annex);
bool annex_is_empty(const struct room *annex);

/* Whether that player's match is one that a watcher in the hall waits for. */
bool hall_has_watcher_for(const struct room *hall, const struct seat *seat);
/* Whether the hall has a seat for that player who may be at an annex. */
bool hall_may_have_sent(const struct room *hall, const struct name *player);

/* The seat must be at no table. */
bool seat_can_travel(const struct seat *seat, const struct directory_entry *to);
/* Takes over ticket, which player_arrived gets there. An annex's seat is freed. */
void seat_travel(struct seat *seat, const struct directory_entry *to, json_t *ticket);
/* Seats the receiver without a welcome. False if the room is not here. */
bool lobby_receive(struct lobby *lobby, struct receiver *receiver, const json_t *ticket);
/* For a player of the annex who will not travel back. Frees its seat, if it still has one. */
void annex_give_up(struct room *annex, const struct name *player);

/* Messages between a hall and its annexes, which may be lost. These take over the JSON. */
void hall_tell_annexes(const struct room *hall, json_t *order);
void annex_tell_hall(const struct room *annex, json_t *news); /* its match's take_news gets it */
void lobby_take_message(struct lobby *lobby, const json_t *message);

#endif
