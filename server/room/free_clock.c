/* The free clock: an action counts on arrival, or as soon after it as the rate allows. */
#include "server/room/state.h"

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

static void submit(struct seat *seat);

static void on_due(struct timer *timer)
{
    struct seat *seat = CONTAINER_OF(timer, struct seat, timer);
    if (seat->room->is_paused)
        submit(seat);
    else
        carry_out(seat, timer->when);
}

static void submit(struct seat *seat)
{
    struct room *room = seat->room;
    if (room->is_paused)
        list_append(&room->ready, &seat->in_ready);
    else if (room->timers->now >= seat->next_move)
        carry_out(seat, room->timers->now);
    else
        timer_set(room->timers, &seat->timer, seat->next_move, on_due);
}

/* One action can end the round, and so take others off the list. */
static void carry_out_held(struct room *room)
{
    while (room->ready.count > 0) {
        struct seat *seat = LIST_HEAD_OF(&room->ready, struct seat, in_ready);
        list_remove(&room->ready, &seat->in_ready);
        carry_out(seat, room->timers->now);
    }
}

const struct clock free_clock = {.submit = submit, .step = carry_out_held, .go_on = carry_out_held};
