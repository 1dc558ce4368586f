/* How a player's last round ended, kept in case the news was lost on the way. */
#ifndef ROOM_PENDING_RESULT_H
#define ROOM_PENDING_RESULT_H

#include "server/room/round_result.h"

struct seat;

/* These come in this order. The finish is owed only if the seat has no receiver to be sent it. */
void pending_result_note_finish(struct seat *seat, const struct finish_event *finish);
void pending_result_note_standing(struct seat *seat, const struct standing *row);
void pending_result_owe(struct seat *seat, struct round_result *result);

/* What was sent may have been lost, and so is owed again. */
void pending_result_doubt(struct seat *seat);
/* The same, if the finish was sent after the client's input had ended. */
void pending_result_doubt_after_hang_up(struct seat *seat);
/* Sends what is owed, unless it is of a round that is still running: entering that will tell. */
void pending_result_deliver(struct seat *seat);
void pending_result_forget(struct seat *seat);

#endif
