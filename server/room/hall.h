/* A hall is a room in which no round is played. Its match sends players to tables, which are rooms
 * of the same name that no list shows, and from which they come back. A seat keeps its token and
 * its receiver on the way, and is still found through the hall. */
#ifndef ROOM_HALL_H
#define ROOM_HALL_H

#include "server/room/match.h"

bool room_is_hall(const struct room *room);
/* That of a table; else the room itself. */
struct room *room_hall(struct room *room);

/* Whether tables may be opened now. */
bool hall_is_open(const struct room *hall);
int hall_table_count(const struct room *hall);
int hall_present(const struct room *hall); /* at its tables and annexes too */
/* Those who are connected and at no table, the longest waiting first. NULL at the end. */
struct seat *hall_next_free(const struct room *hall, const struct seat *after);
struct seat *hall_find_free(const struct room *hall, const struct name *name); /* or NULL */
/* The same, but they need not be connected. */
struct seat *hall_next_unplaced(const struct room *hall, const struct seat *after);
struct seat *hall_find_unplaced(const struct room *hall, const struct name *name);

/* Sets match->room. Nothing is played until the table is reviewed. It closes when match has played
 * out. */
void table_open(struct room *hall, struct match *match, struct seat *const *seats, int count);
/* The one at which that player sits; without a key, any. NULL if there is none. */
struct room *hall_find_table(const struct room *hall, const char *key);
struct seat *table_find_seat(const struct room *table, const struct name *name); /* or NULL */

/* For the files of this folder. */
void table_close(struct room *table);
/* Their rounds are cut short, and their matches hear no more of them. */
void hall_call_off_tables(struct room *hall);
void hall_review_tables(struct room *hall);

#endif
