#include "server/room/clock.h"

#include "server/room/phases.h"
#include "server/room/state.h"

#include <stdlib.h>
#include <string.h>

enum {
    PATIENCE = 3, /* missed turns in a row, after which lockstep waits no more */
    /* Where the absent are waited for. Once the others run on, a whole round is gone in a moment.
     */
    LONG_PATIENCE = 20,
};

struct clock {
    struct room *room;
    struct timer turn_timer, pace_timer;
    moment turn_began;
    struct list awaited; /* by lockstep, for an action */
    struct list ready;   /* with one that waits for the turn to end, or the room to go on */
    int64_t typist;      /* the serial of the receiver that turns wait for, or 0 */
};

/* What the clock keeps in each seat. */
struct mover {
    struct link link; /* among the ready if it has an action, else among the awaited; or loose */
    struct action action;
    char *word; /* the action's; may be NULL */
    bool has_action;
    bool owes_action;
    bool was_lost;     /* its connection, since it last acted in this round */
    bool is_recovered; /* and so may have acted more often than is known */
    int missed_turns;
    moment next_move;
    struct timer pace_timer;

    moment view_at;
    struct reply_times replies;
};

static struct mover *mover_of(const struct seat *seat)
{
    return (struct mover *)(void *)seat->clock;
}

static struct seat *seat_of(struct mover *mover)
{
    return CONTAINER_OF(mover, struct seat, clock);
}

static void play_action(struct mover *mover)
{
    struct seat *seat = seat_of(mover);
    room_apply(seat->room, &(struct input){.kind = INPUT_ACT,
                                           .player = seat->subscriber.player,
                                           .action = mover->action});
}

/* The free clock */

static void play_at_once(struct mover *mover, moment due)
{
    struct room *room = seat_of(mover)->room;
    if (room->rules.rate > 0) {
        /* Counting from when it was due keeps a late timer from costing the player speed, but no
         * more than one move is ever made up for. */
        moment gap = (SECOND + room->rules.rate - 1) / room->rules.rate;
        mover->next_move = moment_later(due + gap, room->timers->now);
    }
    play_action(mover);
    room_review(room);
}

static void on_move_due(struct timer *timer)
{
    struct mover *mover = CONTAINER_OF(timer, struct mover, pace_timer);
    struct room *room = seat_of(mover)->room;
    if (room->is_halted)
        list_append(&room->clock->ready, &mover->link);
    else
        play_at_once(mover, timer->when);
}

static void pace(struct room *room, struct mover *mover)
{
    if (room->is_halted)
        list_append(&room->clock->ready, &mover->link);
    else if (room->timers->now >= mover->next_move)
        play_at_once(mover, room->timers->now);
    else
        timer_set(room->timers, &mover->pace_timer, mover->next_move, on_move_due);
}

/* One action can end the round, and so take others off the list. */
static void play_held_actions(struct clock *clock)
{
    while (clock->ready.count > 0) {
        struct mover *mover = LIST_HEAD_OF(&clock->ready, struct mover, link);
        list_remove(&clock->ready, &mover->link);
        play_at_once(mover, clock->room->timers->now);
    }
}

/* Somebody who types lines, alone in a quest, where orcs would leave no time to read. No replay
 * shows the wait, since a turn that is put off is no input. */

static struct receiver *lone_typist(const struct room *room)
{
    if (room->rules.mode != MODE_QUEST || room->present != 1 || room->playing.count != 1)
        return NULL;
    struct receiver *receiver = LIST_HEAD_OF(&room->playing, struct seat, in_playing)->receiver;
    return receiver->reads_slowly ? receiver : NULL;
}

static void tell_typist(const struct clock *clock, const char *text)
{
    LIST_EACH (struct seat, seat, &clock->room->playing, in_playing)
        if (seat->receiver->serial == clock->typist)
            deliver(seat->receiver, &(struct wire_event){.type = EVENT_NOTICE,
                                                         .notice = text,
                                                         .notice_kind = NOTICE_FOR_PEOPLE});
}

/* One who is cut off is still waited for, until the seat lapses or somebody else comes. */
static void review_typist(struct clock *clock)
{
    const struct receiver *typist = lone_typist(clock->room);
    int64_t serial = typist ? typist->serial : 0;
    if (serial == clock->typist || clock->room->present == 0)
        return;
    tell_typist(clock, "Turns no longer wait for you.");
    clock->typist = serial;
    tell_typist(clock, "While you are alone, each turn waits for you. Type stay to pass one.");
}

/* The clocks with turns */

static bool is_worth_waiting_for(const struct room *room, const struct mover *mover)
{
    if (round_waits_for_absent(room))
        return mover->missed_turns < LONG_PATIENCE;
    return mover->missed_turns < PATIENCE && !mover->was_lost;
}

static void await(struct seat *seat)
{
    struct room *room = seat->room;
    if (room->rules.clock == CLOCK_LOCKSTEP && is_worth_waiting_for(room, mover_of(seat)))
        list_append(&room->clock->awaited, &mover_of(seat)->link);
}

static void on_turn_over(struct timer *timer);

static void begin_turn(struct clock *clock, moment start)
{
    struct room *room = clock->room;
    clock->turn_began = start;
    if (room->rules.turn_ms > 0 && !room->is_halted)
        timer_set(room->timers, &clock->turn_timer, start + room->rules.turn_ms * MILLISECOND,
                  on_turn_over);
}

static void end_turn(struct clock *clock, moment next_start)
{
    LIST_EACH (struct mover, mover, &clock->awaited, link) {
        mover->missed_turns++;
        if (!is_worth_waiting_for(clock->room, mover))
            list_remove(&clock->awaited, &mover->link);
    }
    LIST_EACH (struct mover, mover, &clock->ready, link)
        play_action(mover);
    /* Each of them is answered now, and those who are left have not finished. */
    room_apply(clock->room, &(struct input){.kind = INPUT_TURN});
    LIST_EACH (struct mover, mover, &clock->ready, link) {
        list_remove(&clock->ready, &mover->link);
        list_append(&clock->awaited, &mover->link);
    }
    begin_turn(clock, next_start);
    room_review(clock->room);
}

static void on_turn_over(struct timer *timer)
{
    struct clock *clock = CONTAINER_OF(timer, struct clock, turn_timer);
    moment now = clock->room->timers->now;
    /* Turns keep their beat, unless that would leave players less than half of the next one. */
    bool is_late = now - timer->when > clock->room->rules.turn_ms * MILLISECOND / 2;
    moment next_start = is_late ? now : timer->when;
    review_typist(clock);
    if (clock->typist && clock->ready.count == 0)
        begin_turn(clock, next_start);
    else
        end_turn(clock, next_start);
}

static void on_pace_allows(struct timer *timer)
{
    clock_review(CONTAINER_OF(timer, struct clock, pace_timer));
}

void clock_review(struct clock *clock)
{
    const struct room *room = clock->room;
    if (room->rules.clock != CLOCK_LOCKSTEP || clock->ready.count == 0 ||
        clock->awaited.count > 0 || room->is_halted)
        return;
    moment earliest = clock->turn_began + room->least_turn_ms * MILLISECOND;
    if (room->timers->now < earliest && room_watchers(room) > 0)
        timer_set(room->timers, &clock->pace_timer, earliest, on_pace_allows);
    else
        end_turn(clock, room->timers->now);
}

/* All clocks */

struct clock *clock_new(struct room *room)
{
    struct clock *clock = allocate(sizeof *clock);
    clock->room = room;
    clock->turn_timer = (struct timer){.can_wait = !room_is_hosts(room), .owner = room_owner(room)};
    return clock;
}

void clock_free(struct clock *clock)
{
    clock_stop(clock);
    free(clock);
}

void clock_reset_seats(struct clock *clock)
{
    clock->typist = 0;
    LIST_EACH (struct seat, seat, &clock->room->seats, in_room) {
        struct mover *mover = mover_of(seat);
        mover->was_lost = mover->is_recovered = false;
        mover->replies = (struct reply_times){0};
        list_remove(&clock->awaited, &mover->link);
        if (seat->state == SEAT_HELD && seat_is_in_round(seat))
            await(seat);
    }
}

void clock_start_round(struct clock *clock)
{
    clock_reset_seats(clock);
    clock_go_on(clock);
}

void clock_stop(struct clock *clock)
{
    timer_cancel(clock->room->timers, &clock->turn_timer);
    timer_cancel(clock->room->timers, &clock->pace_timer);
}

void clock_go_on(struct clock *clock)
{
    if (clock->room->rules.clock == CLOCK_FREE) {
        play_held_actions(clock);
        return;
    }
    begin_turn(clock, clock->room->timers->now);
    clock_review(clock);
}

void clock_step(struct clock *clock)
{
    if (clock->room->rules.clock == CLOCK_FREE)
        play_held_actions(clock);
    else
        end_turn(clock, clock->room->timers->now);
}

size_t clock_seat_size(void)
{
    return sizeof(struct mover);
}

void clock_release_seat(struct seat *seat)
{
    free(mover_of(seat)->word);
}

void clock_enter(struct seat *seat)
{
    const struct timer *turn_timer = &seat->room->clock->turn_timer;
    mover_of(seat)->pace_timer.can_wait = turn_timer->can_wait;
    mover_of(seat)->pace_timer.owner = turn_timer->owner;
    await(seat);
}

void clock_withdraw(struct seat *seat)
{
    struct clock *clock = seat->room->clock;
    struct mover *mover = mover_of(seat);
    list_remove(mover->has_action ? &clock->ready : &clock->awaited, &mover->link);
    timer_cancel(seat->room->timers, &mover->pace_timer);
    mover->has_action = false;
}

void clock_note_lost_connection(struct seat *seat)
{
    mover_of(seat)->was_lost = true;
    if (seat->room->phase == PHASE_PLAYING && seat_is_in_round(seat) &&
        seat_progress(seat)->finish == FINISH_NOT_YET)
        await(seat);
}

void clock_note_sign_of_life(struct seat *seat)
{
    mover_of(seat)->missed_turns = 0;
    mover_of(seat)->owes_action = false;
}

void clock_note_new_connection(struct seat *seat)
{
    /* Else the others could be through a maze before its first move arrived. */
    if (seat->room->match->kind->waits_for_absent)
        mover_of(seat)->missed_turns = 0;
    mover_of(seat)->owes_action = false;
}

void clock_note_owed_action(struct seat *seat)
{
    mover_of(seat)->owes_action = true;
}

bool clock_is_owed_action(const struct seat *seat)
{
    return mover_of(seat)->owes_action;
}

int64_t clock_actions_of(const struct seat *seat)
{
    return mover_of(seat)->replies.count;
}

bool clock_has_lost(const struct seat *seat)
{
    const struct mover *mover = mover_of(seat);
    return seat->room->rules.clock != CLOCK_FREE && (mover->owes_action || !seat->receiver) &&
           ((mover->replies.count == 0 && !mover->is_recovered) ||
            mover->missed_turns >= LONG_PATIENCE);
}

static void time_reply(struct mover *mover, moment now)
{
    moment delay = now - mover->view_at;
    mover->replies.count++;
    mover->replies.total += delay;
    mover->replies.worst = moment_later(mover->replies.worst, delay);
}

void clock_submit(struct seat *seat, struct action action)
{
    struct room *room = seat->room;
    struct mover *mover = mover_of(seat);
    time_reply(mover, room->timers->now);
    mover->action = action;
    if (action.word) {
        free(mover->word);
        mover->action.word = mover->word = must(strdup(action.word));
    }
    mover->has_action = true;
    if (room->rules.clock == CLOCK_FREE) {
        pace(room, mover);
        return;
    }
    mover->was_lost = false;
    list_remove(&room->clock->awaited, &mover->link);
    list_append(&room->clock->ready, &mover->link);
    clock_review(room->clock);
}

bool clock_is_instant(const struct seat *seat)
{
    const struct room *room = seat->room;
    return room->rules.clock == CLOCK_FREE && room->rules.rate == 0 && !room->is_halted &&
           !mover_of(seat)->has_action;
}

void clock_note_instant_move(struct seat *seat)
{
    mover_of(seat)->replies.count++;
    mover_of(seat)->has_action = true;
}

bool clock_holds_action(const struct seat *seat)
{
    return mover_of(seat)->has_action;
}

void clock_note_view(struct seat *seat)
{
    struct mover *mover = mover_of(seat);
    mover->has_action = false;
    mover->owes_action = true;
    mover->view_at = seat->room->timers->now;
}

struct reply_times clock_reply_times(const struct seat *seat)
{
    return mover_of(seat)->replies;
}

void clock_recover_seat(struct seat *seat, struct reply_times times)
{
    mover_of(seat)->replies = times;
    mover_of(seat)->is_recovered = true;
}
