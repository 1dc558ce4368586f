/* When actions are played. On the free clock that is on arrival, or as soon after it as the rate
 * allows. The others gather them, and play them all at once when the turn ends. */
#ifndef ROOM_CLOCK_H
#define ROOM_CLOCK_H

#include "server/room/seat.h"

struct clock *clock_new(struct room *room);
void clock_free(struct clock *clock);

void clock_start_round(struct clock *clock);
void clock_stop(struct clock *clock);   /* the round is over, or paused */
void clock_go_on(struct clock *clock);  /* it is paused no longer */
void clock_step(struct clock *clock);   /* one turn of a paused room */
void clock_review(struct clock *clock); /* a seat has stopped playing */

/* How much zeroed memory the clock needs at the end of each seat. */
size_t clock_seat_size(void);
void clock_release_seat(struct seat *seat);

/* The seat starts, or goes back to, playing; and it stops, losing any action that waits. */
void clock_enter(struct seat *seat);
void clock_withdraw(struct seat *seat);
void clock_note_lost_connection(struct seat *seat);
void clock_note_new_connection(struct seat *seat);
void clock_note_sign_of_life(struct seat *seat);

/* Whether its connection has sent no action since its last view. */
bool clock_is_owed_action(const struct seat *seat);
void clock_note_owed_action(struct seat *seat);    /* as it was on another node */
int64_t clock_actions_of(const struct seat *seat); /* in this round */
/* Whether it is still silent, after a great many turns or the whole round. */
bool clock_has_lost(const struct seat *seat);

/* Copies action, and plays it now or later. The seat must be playing. */
void clock_submit(struct seat *seat, struct action action);
/* Whether it would be played now. For such a move, noting it may take the place of submitting. */
bool clock_is_instant(const struct seat *seat);
void clock_note_instant_move(struct seat *seat);
/* Whether an action has yet to be answered. A view answers it, and the time to the next starts. */
bool clock_holds_action(const struct seat *seat);
void clock_note_view(struct seat *seat);
struct reply_times {
    int64_t count;
    moment total, worst;
};

/* How quickly the seat has answered its views in this round. */
struct reply_times clock_reply_times(const struct seat *seat);
/* After a restart: all that starting a round does but to set it going, and then each seat's own. */
void clock_reset_seats(struct clock *clock);
void clock_recover_seat(struct seat *seat, struct reply_times times);

#endif
