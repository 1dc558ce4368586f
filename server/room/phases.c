/* A room's rounds, one after another: wait, play, publish, pause. */
#include "protocol/rules.h"
#include "server/match/match.h"
#include "server/room/state.h"

#include <stdio.h>
#include <stdlib.h>

#define IDLE_LIMIT (5 * MINUTE)
#define DESERTION_LIMIT (5 * MINUTE)

/* Those who leave stay in the round, so coming and going under new names must have an end. */
enum {
    SPARE_ENTRIES = 10000
};

static const struct clock *const clocks[] = {
    [CLOCK_FREE] = &free_clock,
    [CLOCK_TICK] = &tick_clock,
    [CLOCK_LOCKSTEP] = &lockstep_clock,
};

static void on_playlist_progress(void *room)
{
    room_review(room);
}

static void choose_mode(struct room *room, bool has_treasures)
{
    if (!RULE_IS_GIVEN(&room->rules, mode))
        room->rules.mode = has_treasures ? MODE_HUNT : MODE_RACE;
}

bool room_is_in_last_round(const struct room *room)
{
    return room->rules.rounds > 0 && room->number >= room->rules.rounds && !room->series;
}

static void prepare_next_round(struct room *room)
{
    if (room_is_in_last_round(room))
        return;
    room->next_seed = secret_round_seed(room->rules.seed, room->number + 1 - room->seed_offset);
    playlist_prepare(room->playlist, room->next_seed);
}

void room_set_rules(struct room *room, const struct rules *rules)
{
    room->rules = *rules;
    room->clock = clocks[rules->clock];
}

void room_set_playlist(struct room *room, struct playlist *playlist)
{
    room->playlist = playlist;
    if (room->phase == PHASE_WAITING)
        choose_mode(room, playlist_starts_with_treasures(playlist));
    playlist_start(playlist, room->lobby->jobs, on_playlist_progress, room);
    prepare_next_round(room);
}

static bool is_hosts(const struct room *room)
{
    return !*room->creator_address;
}

static void on_deserted(struct timer *timer)
{
    struct room *room = CONTAINER_OF(timer, struct room, desertion_timer);
    ROOM_LOG(room, "closed, after standing empty for %d minutes", (int)(DESERTION_LIMIT / MINUTE));
    room_free(room);
}

void room_count_heads(struct room *room)
{
    if (is_hosts(room) || room->present + room->watchers.count > 0)
        timer_cancel(room->timers, &room->desertion_timer);
    else
        timer_set(room->timers, &room->desertion_timer, room->timers->now + DESERTION_LIMIT,
                  on_deserted);
}

struct room *room_new(struct lobby *lobby, const struct name *name, const struct room_plan *plan)
{
    struct room *room = allocate(sizeof *room);
    room->lobby = lobby;
    room->timers = lobby->timers;
    room->name = *name;
    room_set_rules(room, &plan->rules);
    snprintf(room->code, sizeof room->code, "%s", plan->code ? plan->code : "");
    list_append(&lobby->rooms, &room->link);
    index_add(&lobby->room_names, room->name.key);
    if (plan->creator) {
        room->creator = plan->creator->serial;
        snprintf(room->creator_address, ADDRESS_SIZE, "%s", plan->creator->address);
        ROOM_LOG(room, "created from %s", room->creator_address);
    }
    lobby->host_rooms_open += is_hosts(room);
    room_count_heads(room);

    room_set_playlist(room, plan->playlist);
    return room;
}

static void cancel_timers(struct room *room)
{
    timer_cancel(room->timers, &room->phase_timer);
    timer_cancel(room->timers, &room->idle_timer);
    timer_cancel(room->timers, &room->turn_timer);
    timer_cancel(room->timers, &room->others_timer);
    timer_cancel(room->timers, &room->waiting_timer);
}

void room_free(struct room *room)
{
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        seat_free(seat);
    watchers_dismiss(room, NULL, NULL);
    timer_cancel(room->timers, &room->frame_timer);
    timer_cancel(room->timers, &room->desertion_timer);
    room->lobby->host_rooms_open -= is_hosts(room) && room->phase != PHASE_OVER;
    cancel_timers(room);
    player_list_forget(room);
    list_remove(&room->lobby->rooms, &room->link);
    index_remove(&room->lobby->room_names, room->name.key);
    verdict_forget(room);
    round_free(room->round);
    stage_release(room->stage);
    recording_forget(room->recording);
    playlist_free(room->playlist);
    playlist_free(room->former_playlist);
    series_release(room);
    room_unmute_all(room);
    free(room->seat_of);
    free(room);
}

void room_apply(struct room *room, struct input input)
{
    int64_t blows = room->status->blows;
    if (!round_apply(room->round, &input))
        out_of_memory();
    if (room->recording)
        recording_add(room->recording, &input);
    if ((input.kind == INPUT_ACT && input.action.direction != STAY) || room->status->blows > blows)
        room->last_step = room->timers->now;
    room->lobby->moves += input.kind == INPUT_ACT;
    tell_news(room);
    tell_others_soon(room);
    watchers_update_soon(room);
}

struct round_event room_round_event(const struct room *room)
{
    struct round_event event = round_event_of(room->number, room->key, &room->rules, room->round);
    if (room->is_graded) {
        event.contest_maze = room->number - room->seed_offset;
        event.contest_mazes = room->series->count;
    }
    return event;
}

static void enrol(struct room *room, struct seat *seat)
{
    seat->player = room->status->players;
    seat->has_attended = false;
    seat->replies = seat->reply_total = seat->reply_worst = 0;
    room_apply(room, (struct input){INPUT_JOIN, .name = seat->name.text, .role = seat->role});
    seat->progress = round_progress(room->round, seat->player);
    room->seat_of = array_grow(room->seat_of, &room->seat_of_capacity, (size_t)seat->player + 1,
                               sizeof(struct seat *));
    room->seat_of[seat->player] = seat;
}

static void enter(struct room *room, struct seat *seat, bool knows_something)
{
    if (seat->progress->finish == FINISH_NOT_YET) {
        list_append(&room->playing, &seat->in_playing);
        if (room->clock->enter)
            room->clock->enter(seat);
    }
    seat->has_attended = true;
    tell_entry(seat, knows_something);
}

bool room_admit(struct room *room, struct seat *seat)
{
    bool is_back = seat->player != NO_PLAYER;
    bool has_space = room->status->players < room->rules.max_players + SPARE_ENTRIES;
    if (is_back && seat->progress->has_left)
        room_apply(room, (struct input){INPUT_RETURN, seat->player});
    else if (!is_back && (seat->is_invited || (room->rules.late_join && has_space)))
        enrol(room, seat);
    else if (!is_back)
        return false;
    enter(room, seat, is_back);
    return true;
}

void room_cut_short(struct room *room, const char *why)
{
    ROOM_LOG(room, "round %d is cut short: %s", room->number, why);
    room_apply(room, (struct input){INPUT_END});
}

static void on_time_up(struct timer *timer)
{
    struct room *room = CONTAINER_OF(timer, struct room, phase_timer);
    room_cut_short(room, "time is up");
    room_review(room);
}

void room_watch_deadline(struct room *room)
{
    if (room->is_paused || room->deadline == NEVER)
        timer_cancel(room->timers, &room->phase_timer);
    else
        timer_set(room->timers, &room->phase_timer, room->deadline, on_time_up);
}

int room_grace_ms(const struct room *room)
{
    if (room->phase != PHASE_PLAYING || !room->in_grace || room->rules.grace_seconds == 0)
        return 0;
    moment left = room->deadline - (room->is_paused ? room->paused_at : room->timers->now);
    return (int)moment_later(1, left / MILLISECOND);
}

static void limit_time(struct room *room, int seconds)
{
    moment end = (room->is_paused ? room->paused_at : room->timers->now) + seconds * SECOND;
    if (seconds > 0 && end < room->deadline)
        room->deadline = end;
    room_watch_deadline(room);
}

static void start_recording(struct room *room)
{
    struct replay_header header = {.round = room->number, .rules = room->rules, .seed = room->seed};
    snprintf(header.key, sizeof header.key, "%s", room->key);
    snprintf(header.room, sizeof header.room, "%s", room->name.text);
    if (room->lobby->archive)
        room->recording = recording_start(room->lobby->archive, &header, room->stage);
}

static void start_round(struct room *room)
{
    /* Receivers may read the old round until they hear of the new one. */
    struct round *old_round = room->round;
    struct stage *old_stage = room->stage;

    room->phase = PHASE_PLAYING;
    room->number++;
    room->seed = room->next_seed;
    room->stage = playlist_take(room->playlist);
    secret_round_key(room->key);
    choose_mode(room, room->stage->maze->treasures > 0);
    series_prepare_round(room);
    room->round = must(round_new(room->stage->maze, &room->rules, room->seed));
    room->status = round_status(room->round);
    start_recording(room);
    room->in_grace = false;
    room->others_unswept = 0;
    room->deadline = NEVER;
    room->last_step = room->timers->now;
    limit_time(room, room->rules.round_seconds);
    player_list_forget(room);
    ROOM_LOG(room, "round %d begins: a %s for %d", room->number,
             mode_name((enum mode_id)room->rules.mode), room->present);

    LIST_EACH (struct seat, seat, &room->seats, in_room) {
        seat->player = NO_PLAYER;
        seat->progress = NULL;
        seat->is_invited = true;
        seat->was_lost = false;
        if (seat->state == SEAT_PRESENT || room->is_graded)
            enrol(room, seat);
    }
    room->clock->go_on(room);
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        if (seat->state == SEAT_PRESENT)
            enter(room, seat, false);
    watchers_begin_round(room);

    verdict_forget(room);
    round_free(old_round);
    stage_release(old_stage);
    playlist_free(room->former_playlist);
    room->former_playlist = NULL;
    prepare_next_round(room);
}

static void on_pause_over(struct timer *timer)
{
    struct room *room = CONTAINER_OF(timer, struct room, phase_timer);
    if (!room_is_in_last_round(room)) {
        room->phase = PHASE_WAITING;
        room_review(room);
        return;
    }
    room->phase = PHASE_OVER;
    room->lobby->has_played_out |= is_hosts(room);
    room->lobby->host_rooms_open -= is_hosts(room);
    ROOM_LOG(room, "round %d was its last", room->number);
    watchers_dismiss(room, "last_round", "That was the last round.");
    LIST_EACH (struct seat, seat, &room->seats, in_room) {
        seat_dismiss(seat, "last_round", "That was the last round. Thanks for playing.");
        seat_free(seat);
    }
}

void room_begin_intermission(struct room *room, int milliseconds)
{
    /* The pause is for reading the result. It is never quite nothing, so that no chain of rounds
     * can run without the sockets getting a turn. */
    bool has_readers = room->seats.count + room->watchers.count > 0;
    if (!has_readers || room->skips_intermission || room_is_in_last_round(room))
        milliseconds = 0;
    room->skips_intermission = false;
    room->phase = PHASE_INTERMISSION;
    timer_set(room->timers, &room->phase_timer, room->timers->now + milliseconds * MILLISECOND + 1,
              on_pause_over);
}

static void review_publishing(struct room *room)
{
    if (room->stage->is_measured && !room->verdict)
        verdict_reach(room);
}

static void on_idle(struct timer *timer)
{
    struct room *room = CONTAINER_OF(timer, struct room, idle_timer);
    if (room->present > room->playing.count && room->timers->now >= room->last_step + IDLE_LIMIT)
        room_cut_short(room, "nobody is moving, and others are waiting");
    room_review(room);
}

static void review_playing(struct room *room)
{
    const struct round_status *status = room->status;
    if (!status->is_over && status->finished > 0 && room->playing.count == 0 && !room->is_graded)
        room_cut_short(room, "those still in it have lost their connections");
    if (status->is_over) {
        room->phase = PHASE_PUBLISHING;
        cancel_timers(room);
        LIST_EACH (struct seat, seat, &room->seats, in_room)
            if (seat->player != NO_PLAYER)
                tell_finish(seat);
        review_publishing(room);
        return;
    }
    if (status->winners > 0 && !room->in_grace) {
        room->in_grace = true;
        limit_time(room, room->rules.grace_seconds);
        tell_grace(room);
    }
    if (room->present > room->playing.count && !room->is_paused && !room->is_graded &&
        !timer_is_set(&room->idle_timer))
        timer_set(room->timers, &room->idle_timer, room->last_step + IDLE_LIMIT, on_idle);
}

static void review_waiting(struct room *room)
{
    series_settle(room);
    if (room_is_in_last_round(room))
        room_begin_intermission(room, 0);
    else if (room->present >= room->rules.min_players && playlist_is_ready(room->playlist))
        start_round(room);
    else
        tell_waiting_soon(room);
}

void room_review(struct room *room)
{
    if (room->phase == PHASE_PLAYING)
        review_playing(room);
    else if (room->phase == PHASE_PUBLISHING)
        review_publishing(room);
    else if (room->phase == PHASE_WAITING)
        review_waiting(room);
}
