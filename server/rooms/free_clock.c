/* The free clock: an action counts on arrival, or as soon after it as the rate allows. */
#include "server/rooms/state.h"

static void carry_out(struct seat *seat, moment due)
{
    struct room *room = seat->room;
    if (room->rules.rate > 0) {
        /* Counting from when it was due keeps a late timer from costing the player speed, but no
         * more than one move is ever made up for. */
        moment gap = (SECOND + room->rules.rate - 1) / room->rules.rate;
        seat->next_move = moment_later(due + gap, room->timers->now);
    }
    room_apply(room, (struct input){INPUT_ACT, seat->player, seat->action});
    tell_outcome(seat);
    room_review(room);
}

static void on_due(struct timer *timer)
{
    carry_out(CONTAINER_OF(timer, struct seat, timer), timer->when);
}

static void submit(struct seat *seat)
{
    struct timers *timers = seat->room->timers;
    if (timers->now >= seat->next_move)
        carry_out(seat, timers->now);
    else
        timer_set(timers, &seat->timer, seat->next_move, on_due);
}

const struct clock free_clock = {.submit = submit};
