/* Writes down what changes in a room, a moment later, so that recovery.c can bring it back.
 * docs/host/restarts.md lists the entries. */
#ifndef ROOM_JOURNAL_H
#define ROOM_JOURNAL_H

#include "server/room/match.h"

#define JOURNAL_GUESTS_MARK '+' /* before the key of a guest's room, under which it is filed */

/* If not, nothing here does anything. */
bool journal_is_kept(const struct lobby *lobby);

/* For a restart: waits for the results that are being saved, and then has all the rest written. */
void journal_write_all(struct lobby *lobby);
/* Sends all that has changed on its way to the disk now. */
void journal_flush(struct lobby *lobby);
/* For a plain stop: the next start finds nothing. */
void journal_erase_all(struct lobby *lobby);

/* The room has other mazes or rules, from its next round on. */
void journal_note_plan(struct room *room);
/* The round in hand has ended, or a table's match has between two. Puts that into record, which
 * must then be saved. */
void journal_end_round(struct room *room, struct round_record *record);

/* For the files of this folder. */

struct journal *journal_new(struct room *room);
void journal_free(struct journal *journal); /* what is written stays */
/* The room closes for good. */
void journal_erase(struct room *room);

void journal_note_room(struct room *room); /* its pause, or who is muted */
void journal_note_seat(struct seat *seat);
void journal_forget_seat(struct seat *seat);
void journal_start_round(struct room *room, const struct round_plan *plan, const char *key);
void journal_note_round(struct room *room); /* an input or a mark */
/* It keeps its number, so that its result takes the old entries away whatever else has failed. */
void journal_recover_table(struct room *table, int number);
void journal_recover_ended_round(struct room *room, const json_t *round);

#endif
