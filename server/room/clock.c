/* The clocks with turns: actions are gathered, and all count at once when the turn ends. */
#include "server/room/state.h"

enum {
    PATIENCE = 3, /* missed turns in a row, after which lockstep waits no more */
};

static void on_turn_over(struct timer *timer);

static void begin_turn(struct room *room, moment start)
{
    if (room->rules.turn_ms > 0 && !room->is_paused)
        timer_set(room->timers, &room->turn_timer, start + room->rules.turn_ms * MILLISECOND,
                  on_turn_over);
}

static void end_turn(struct room *room, moment next_start)
{
    LIST_EACH (struct seat, seat, &room->awaited, in_awaited)
        if (++seat->missed_turns >= PATIENCE)
            list_remove(&room->awaited, &seat->in_awaited);

    LIST_EACH (struct seat, seat, &room->ready, in_ready)
        room_apply(room, (struct input){INPUT_ACT, seat->player, seat->action});
    int finished = room->status->finished;
    room_apply(room, (struct input){INPUT_TURN});
    LIST_EACH (struct seat, seat, &room->ready, in_ready) {
        list_remove(&room->ready, &seat->in_ready);
        list_append(&room->awaited, &seat->in_awaited);
        if (seat->progress->finish == FINISH_NOT_YET)
            tell_others(seat);
        tell_outcome(seat);
    }
    /* A turn can also finish those who did nothing in it. */
    if (room->status->finished > finished)
        LIST_EACH (struct seat, seat, &room->seats, in_room)
            if (seat->progress && seat->progress->finish != FINISH_NOT_YET)
                tell_finish(seat);
    begin_turn(room, next_start);
    room_review(room);
}

static void on_turn_over(struct timer *timer)
{
    struct room *room = CONTAINER_OF(timer, struct room, turn_timer);
    /* Turns keep their beat, unless that would leave players less than half of the next one. */
    bool is_late = room->timers->now - timer->when > room->rules.turn_ms * MILLISECOND / 2;
    end_turn(room, is_late ? room->timers->now : timer->when);
}

static void enter(struct seat *seat)
{
    if (seat->missed_turns < PATIENCE && !seat->was_lost)
        list_append(&seat->room->awaited, &seat->in_awaited);
}

static void submit(struct seat *seat)
{
    seat->was_lost = false;
    list_remove(&seat->room->awaited, &seat->in_awaited);
    list_append(&seat->room->ready, &seat->in_ready);
}

static void end_turn_if_all_are_in(struct room *room)
{
    if (room->ready.count > 0 && room->awaited.count == 0 && !room->is_paused)
        end_turn(room, room->timers->now);
}

static void submit_in_lockstep(struct seat *seat)
{
    submit(seat);
    end_turn_if_all_are_in(seat->room);
}

static void step(struct room *room)
{
    end_turn(room, room->timers->now);
}

static void go_on(struct room *room)
{
    begin_turn(room, room->timers->now);
}

static void go_on_in_lockstep(struct room *room)
{
    go_on(room);
    end_turn_if_all_are_in(room);
}

const struct clock tick_clock = {.submit = submit, .step = step, .go_on = go_on};
const struct clock lockstep_clock = {
    .step = step,
    .go_on = go_on_in_lockstep,
    .enter = enter,
    .submit = submit_in_lockstep,
    .review = end_turn_if_all_are_in,
};
