#include "server/room/phases.h"

#include "server/room/clock.h"
#include "server/room/drawings.h"
#include "server/room/hall.h"
#include "server/room/player_list.h"
#include "server/room/results.h"
#include "server/room/rival_updates.h"
#include "server/room/seat_events.h"
#include "server/room/state.h"
#include "server/room/time_limits.h"
#include "server/room/waiting_notices.h"

#include "protocol/rules.h"
#include "server/room/departures.h"
#include "server/room/journal.h"

#include <stdlib.h>
#include <string.h>

/* Playing */

/* Once for an input, or for a whole walk. */
static void keep_books(struct room *room, player_id actor, int actions, bool is_activity)
{
    if (is_activity)
        time_limits_note_activity(room->time_limits);
    room->lobby->moves += actions;
    if (actions > 0 && room->drawings)
        drawings_note_actions(room, actor, actions);
    if (!room->is_journal_due)
        journal_note_round(room);
    rival_updates_send_soon(room->rival_updates);
    if (room->observer)
        room->observer->calls->input_applied(room->observer);
}

void room_apply(struct room *room, const struct input *input)
{
    int64_t blows = room->status->blows;
    results_record(room->results, input);
    feed_apply(room->feed, input);
    bool is_action = input->kind == INPUT_ACT;
    keep_books(room, input->player, is_action,
               (is_action && input->action.direction != STAY) || room->status->blows > blows);
}

/* Flattened, so that the compiler drops every test of what kind of input it is. */
__attribute__((flatten)) int room_apply_walk(struct room *room, struct seat *seat,
                                             const struct walk *walk)
{
    struct input input = {.kind = INPUT_ACT, .player = seat->subscriber.player};
    bool is_activity = false;
    int played = 0;
    for (size_t news = 0; played < walk->count && news == 0 && seat_is_playing(seat);) {
        input.action.direction = walk->directions[played++];
        is_activity |= input.action.direction != STAY;
        clock_note_instant_move(seat);
        results_record(room->results, &input);
        feed_apply(room->feed, &input);
        round_news(feed_round(room->feed), &news);
    }
    keep_books(room, input.player, played, is_activity);
    return played;
}

void room_cut_short(struct room *room, const char *why)
{
    ROOM_LOG(room, "round %d is cut short: %s", room->number, why);
    room_apply(room, &(struct input){.kind = INPUT_END});
}

static void enrol(struct room *room, struct seat *seat)
{
    seat->has_attended = false;
    if (!seat->receiver)
        journal_note_seat(seat);
    room_apply(room,
               &(struct input){.kind = INPUT_JOIN, .name = seat->name.text, .role = seat->role});
    feed_subscribe(room->feed, &seat->subscriber, room->status->players - 1);
}

static void enter(struct room *room, struct seat *seat, bool knows_something)
{
    if (seat_progress(seat)->finish == FINISH_NOT_YET)
        seat_start_playing(seat);
    seat->has_attended = true;
    feed_tell_entry(room->feed, &seat->subscriber, knows_something);
    room_tell_if_paused(room, seat->receiver);
    seat->waiting = (struct waiting_event){0};
    rival_updates_send_soon(room->rival_updates);
}

void room_admit(struct room *room, struct seat *seat)
{
    bool is_back = seat_is_in_round(seat);
    if (is_back && seat_progress(seat)->has_left)
        room_apply(room, &(struct input){.kind = INPUT_RETURN, .player = seat->subscriber.player});
    else if (!is_back && (seat->is_invited || (room->rules.late_join && departures_allow(seat))))
        enrol(room, seat);
    else if (!is_back)
        return;
    enter(room, seat, is_back);
}

/* From one round to the next */

static void set_up_round(struct room *room, const char *key, int rules_version)
{
    struct round_plan plan = {0};
    room->number = ++room_hall(room)->number;
    room->rounds_begun++;
    room->match->kind->next_round(room->match, &plan);

    room->phase = PHASE_PLAYING;
    room->rules = plan.rules;
    room->rules.version = rules_version;
    room->maze = plan.maze;
    prepared_maze_start(room->maze, room);
    room->least_turn_ms = plan.least_turn_ms;
    struct round_setup setup = {.number = room->number,
                                .key = key,
                                .maze = plan.maze->maze,
                                .rules = &room->rules,
                                .seed = plan.seed,
                                .contest_maze = plan.contest_maze,
                                .contest_mazes = plan.contest_mazes};
    room->feed = feed_new(&setup, &seat_feed_calls);
    room->status = round_status(feed_round(room->feed));
    live_ranks_forget(&room->ranks);
    results_start_round(room->results, &setup);
    time_limits_start_round(room->time_limits);
    journal_start_round(room, &plan, key);
}

void room_start_round_again(struct room *room, const char *key, int rules_version)
{
    room->match_is_new = false;
    set_up_round(room, key, rules_version);
}

static int compare_names(const void *first, const void *second)
{
    return strcmp((*(struct seat *const *)first)->name.key,
                  (*(struct seat *const *)second)->name.key);
}

/* Who came first must not decide who starts where: the names do, moved on by one each round. */
static void deal_out_starts(struct room *room)
{
    size_t count = 0;
    struct seat **seats = allocate((size_t)room->seats.count * sizeof(struct seat *));
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        seats[count++] = seat;
    qsort(seats, count, sizeof(struct seat *), compare_names);
    for (size_t i = 0; i < count; i++) {
        struct seat *seat = seats[(i + (size_t)room->rounds_begun - 1) % count];
        list_remove(&room->seats, &seat->in_room);
        list_append(&room->seats, &seat->in_room);
    }
    free(seats);
}

static void announce_new_mode(struct room *room, const struct feed *old_feed)
{
    if (!old_feed || round_rules(feed_round(old_feed))->mode == room->rules.mode || room->hall)
        return;
    char text[NAME_SIZE + 64];
    snprintf(text, sizeof text, "Room %s now plays a %s.", room->name.text,
             mode_noun((enum mode_id)room->rules.mode));
    room_broadcast(room, (struct wire_event){.type = EVENT_NOTICE, .notice = text});
}

static void start_round(struct room *room)
{
    /* Receivers may read the old round until they hear of the new one. */
    struct feed *old_feed = room->feed;
    struct prepared_maze *old_maze = room->maze;
    char key[ROUND_KEY_SIZE];
    secret_round_key(key);
    set_up_round(room, key, RULES_VERSION);
    announce_new_mode(room, old_feed);
    player_list_forget(room);
    drawings_forget(room);
    departures_forget(room);
    if (!room->hall)
        ROOM_LOG(room, "round %d begins: a %s for %d", room->number,
                 mode_noun((enum mode_id)room->rules.mode), room->present);

    if (mode_has_own_starts((enum mode_id)room->rules.mode))
        deal_out_starts(room);
    LIST_EACH (struct seat, seat, &room->seats, in_room) {
        seat->is_carried_over = seat_is_in_round(seat);
        seat->has_stirred = seat->has_departed = false;
        feed_unsubscribe(old_feed, &seat->subscriber);
        seat->is_invited = true;
        if (seat->state == SEAT_PRESENT || round_waits_for_absent(room))
            enrol(room, seat);
    }
    clock_start_round(room->clock);
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        if (seat->state == SEAT_PRESENT)
            enter(room, seat, false);
    if (room->observer)
        room->observer->calls->round_began(room->observer);

    results_forget_last(room->results);
    feed_free(old_feed);
    prepared_maze_release(old_maze);
}

bool room_is_in_last_round(const struct room *room)
{
    const struct match *match = room->match;
    return room->is_called_off || (room->is_closing && match->kind->gives_way) ||
           (!room->match_is_new && match->kind->has_played_out &&
            match->kind->has_played_out(match));
}

static void end_last_round(struct room *room)
{
    room->phase = PHASE_OVER;
    if (room_is_hosts(room) && --room->lobby->host_rooms_open == 0)
        room->lobby->is_finished = true;
    ROOM_LOG(room, "round %d was its last", room->number);
    if (room->observer)
        room->observer->calls->say_bye(room->observer, "last_round", "That was the last round.");
    LIST_EACH (struct seat, seat, &room->seats, in_room) {
        seat_dismiss(seat, "last_round", "That was the last round. Thanks for playing.");
        seat_free(seat);
    }
}

static void on_intermission_over(struct timer *timer)
{
    struct room *room = CONTAINER_OF(timer, struct room, intermission_timer);
    struct room *hall = room->hall;
    if (!room_is_in_last_round(room)) {
        room->phase = PHASE_WAITING;
        room_review(room);
    } else if (hall) {
        table_close(room);
        room_review(hall);
    } else if (room->is_closing) {
        room_close(room);
    } else {
        end_last_round(room);
    }
}

void room_begin_intermission(struct room *room, int milliseconds)
{
    /* It is for reading the result. It is never quite nothing, so that no chain of rounds can run
     * without the sockets getting a turn. */
    bool has_readers = room->seats.count + room_watchers(room) > 0;
    if (!has_readers || room->skips_intermission || room_is_in_last_round(room))
        milliseconds = 0;
    room->skips_intermission = false;
    room->phase = PHASE_INTERMISSION;
    timer_set(room->timers, &room->intermission_timer,
              room->timers->now + milliseconds * MILLISECOND + 1, on_intermission_over);
}

static void review_playing(struct room *room)
{
    const struct round_status *status = room->status;
    if (!status->is_over && status->finished > 0 && room->playing.count == room->idle_playing &&
        !round_waits_for_absent(room) && !room->comeback)
        room_cut_short(room, room->playing.count > 0
                                 ? "those still in it are idle"
                                 : "those still in it have lost their connections");
    if (!status->is_over) {
        time_limits_review(room->time_limits);
        return;
    }
    room->phase = PHASE_PUBLISHING;
    clock_stop(room->clock);
    time_limits_stop(room->time_limits);
    rival_updates_stop(room->rival_updates);
    waiting_notices_stop(room->waiting_notices);
    results_review(room->results);
}

static bool can_start_round(const struct room *room)
{
    return !room_is_hall(room) && room->tables.count == 0 && !room->comeback &&
           (room->hall || room->present >= room->rules.min_players) &&
           room->match->kind->is_ready(room->match);
}

static void review_waiting(struct room *room)
{
    struct match *match = room->match;
    room->match_is_new = false;
    room->rules = match->rules;
    if (room_is_hall(room))
        match->kind->review_hall(match);
    if (room_is_in_last_round(room) && room->tables.count == 0)
        room_begin_intermission(room, 0);
    else if (can_start_round(room))
        start_round(room);
    else
        waiting_notices_send_soon(room->waiting_notices);
}

void room_review(struct room *room)
{
    if (room->phase == PHASE_PLAYING)
        review_playing(room);
    else if (room->phase == PHASE_PUBLISHING)
        results_review(room->results);
    else if (room->phase == PHASE_WAITING)
        review_waiting(room);
}
