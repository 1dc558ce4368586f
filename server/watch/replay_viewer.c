/* Jobs read the file, a line at a time, and the game thread runs each line's inputs: so the round
 * is never touched by two threads, and no pass of the loop does more than one line's work. */
#include "server/watch/replay_viewer.h"

#include "engine/replay/playback.h"
#include "server/room/state.h"
#include "server/watch/frame.h"
#include "server/watch/replay_views.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define RETRY_TIME (20 * MILLISECOND)

enum {
    SCREENINGS_MAX = 256,
    LARGE_FILE_BYTES = 1024 * 1024,
    LARGE_WEIGHT = 32, /* what a large replay counts for, since it may hold a large maze */
    FRAMES_PER_SECOND = 30,
    TURNS_PER_PASS = 16,
};

struct screening {
    struct lobby *lobby;
    struct audience audience; /* its receiver is NULL once the client has gone */
    struct screening_plan plan;
    int weight;
    enum {
        LOADING,
        SEEKING,
        SHOWING,
        STOPPED
    } phase;
    struct timer timer;

    /* A job has these to itself while it is out. */
    struct job job;
    bool is_job_out, has_failed, wants_rewind;
    FILE *file;
    struct replay_reader reader;

    struct outcome outcome;
    struct playback playback;
    size_t next_input;
    int64_t target;     /* the turn to run up to */
    player_id followed; /* in the whole round; it may not have joined yet */
    struct reliving reliving;
};

static void screening_free(struct screening *screening)
{
    screening->lobby->screenings -= screening->weight;
    playback_release(&screening->playback);
    outcome_release(&screening->outcome);
    replay_close(&screening->reader);
    fclose(screening->file);
    free(screening);
}

void screening_stop(struct screening *screening)
{
    struct receiver *receiver = screening->audience.receiver;
    receiver->calls->drop_map(receiver);
    receiver->screening = NULL;
    screening->audience.receiver = NULL;
    timer_cancel(screening->lobby->timers, &screening->timer);
    if (!screening->is_job_out)
        screening_free(screening);
}

static void give_up(struct screening *screening, const struct error *error)
{
    struct receiver *receiver = screening->audience.receiver;
    struct wire_event event = {EVENT_ERROR, screening->phase <= SEEKING, .error = error};
    screening_stop(screening);
    deliver(receiver, &event);
}

static void proceed(struct screening *screening);

static void on_job_done(struct job *job)
{
    struct screening *screening = CONTAINER_OF(job, struct screening, job);
    screening->is_job_out = false;
    screening->wants_rewind = false;
    screening->next_input = 0;
    struct error error;
    if (!screening->audience.receiver) {
        screening_free(screening);
    } else if (screening->has_failed) {
        fail(&error, ERROR_UNAVAILABLE, "The replay is refused at line %d: %s.",
             screening->reader.line_number, screening->reader.error.message);
        give_up(screening, &error);
    } else {
        proceed(screening);
    }
}

static void send_job(struct screening *screening, enum job_queue queue,
                     void (*run)(struct job *job))
{
    screening->job = (struct job){run, on_job_done};
    screening->is_job_out = true;
    jobs_submit(screening->lobby->jobs, queue, &screening->job);
}

static void load(struct job *job)
{
    struct screening *screening = CONTAINER_OF(job, struct screening, job);
    screening->has_failed = !replay_open(&screening->reader, screening->file) ||
                            !replay_verify(&screening->reader, &screening->outcome);
}

static void read_line(struct job *job)
{
    struct screening *screening = CONTAINER_OF(job, struct screening, job);
    struct replay_reader *reader = &screening->reader;
    screening->has_failed = (screening->wants_rewind && !replay_rewind(reader)) ||
                            !replay_next(reader) ||
                            (reader->input_count == 0 && !REPLAY_FAIL(reader, "it has changed"));
}

static bool is_over(const struct screening *screening)
{
    return round_status(screening->playback.round)->is_over;
}

static void show_battle_log(const struct screening *screening)
{
    struct receiver *receiver = screening->audience.receiver;
    size_t count = 0;
    const struct news *news = round_news(screening->playback.round, &count);
    for (size_t i = 0; i < count; i++)
        if (news[i].kind == NEWS_FIGHT && !receiver->calls->is_behind(receiver))
            deliver(receiver, &(struct wire_event){EVENT_FIGHT, .fight = &news[i].fight});
}

/* Runs inputs through the target turn. False if a job has first to fetch more of them. */
static bool run_to_target(struct screening *screening)
{
    struct playback *playback = &screening->playback;
    while (!is_over(screening)) {
        if (screening->next_input == screening->reader.input_count) {
            send_job(screening, QUEUE_DISK, read_line);
            return false;
        }
        const struct input *input = &screening->reader.inputs[screening->next_input];
        if (playback->turn >= screening->target && playback_opens_turn(playback, input))
            break;
        screening->next_input++;
        if (!playback_apply(playback, input) || screening->phase != SHOWING)
            continue;
        if (screening->plan.views)
            reliving_tell(&screening->reliving, input);
        else
            show_battle_log(screening);
    }
    return true;
}

static struct sight sight_for(const struct screening *screening)
{
    const struct round *round = screening->playback.round;
    if (screening->followed == NO_PLAYER)
        return (struct sight){round, NO_PLAYER, .sees_all = true};
    if (screening->followed < round_status(round)->players)
        return (struct sight){round, screening->followed};
    return (struct sight){round, NO_PLAYER, .is_blind = true};
}

static void introduce(struct screening *screening)
{
    const struct replay_header *header = &screening->reader.header;
    const struct screening_plan *plan = &screening->plan;
    struct receiver *receiver = screening->audience.receiver;
    struct watching_event watching = {header->room, *plan->follow.key ? plan->follow.text : NULL,
                                      &header->rules, header->key,
                                      screening->outcome.playback.turn};
    deliver(receiver, &(struct wire_event){EVENT_WATCHING, .is_reply = true, .watching = watching});

    struct round_event round =
        round_event_of(header->round, header->key, &header->rules, screening->playback.round);
    screening->phase = SHOWING;
    screening->audience.sight = sight_for(screening);
    if (plan->views) {
        screening->reliving = (struct reliving){receiver, screening->playback.round, &header->rules,
                                                round, screening->followed};
        reliving_start(&screening->reliving);
        return;
    }
    deliver(receiver, &(struct wire_event){EVENT_ROUND, .round = round});
    frame_restart(&screening->audience, screening->audience.sight);
}

static void show_frame(struct screening *screening)
{
    struct audience *audience = &screening->audience;
    struct sight sight = sight_for(screening);
    if (sight.player != audience->sight.player)
        frame_restart(audience, sight);
    frame_send(&audience, 1, screening->reader.header.round, screening->playback.turn);
}

static void show_result(struct screening *screening)
{
    const struct result *result = &screening->outcome.result;
    const struct standing *you = NULL;
    for (int i = 0; screening->plan.views && i < result->players; i++)
        if (strcmp(result->ranking[i].name, screening->plan.follow.text) == 0)
            you = &result->ranking[i];
    deliver(screening->audience.receiver,
            &(struct wire_event){EVENT_RESULT, .result = {result, you}});
}

static void on_timer(struct timer *timer)
{
    proceed(CONTAINER_OF(timer, struct screening, timer));
}

static void proceed_after(struct screening *screening, moment delay)
{
    struct timers *timers = screening->lobby->timers;
    timer_set(timers, &screening->timer, timers->now + delay, on_timer);
}

/* Shows the turn that has been reached. Returns the time until the next, or NEVER. */
static moment show_turn(struct screening *screening)
{
    const struct screening_plan *plan = &screening->plan;
    if (!plan->views) {
        show_frame(screening);
        if (frame_is_due(&screening->audience))
            return 1;
    }
    if (is_over(screening) || screening->playback.turn >= plan->to) {
        screening->phase = STOPPED;
        if (is_over(screening))
            show_result(screening);
        return NEVER;
    }
    int stride = int_max(1, (plan->speed + FRAMES_PER_SECOND - 1) / FRAMES_PER_SECOND);
    screening->target = screening->playback.turn + (plan->views ? 1 : stride);
    screening->target = screening->target < plan->to ? screening->target : plan->to;
    return plan->speed > 0 ? SECOND * (plan->views ? 1 : stride) / plan->speed : 0;
}

static bool find_followed(struct screening *screening, struct error *error)
{
    const struct round *round = screening->outcome.playback.round;
    struct name *follow = &screening->plan.follow;
    screening->followed = NO_PLAYER;
    for (player_id player = 0; *follow->key && player < round_status(round)->players; player++) {
        struct name name;
        if (name_parse(round_progress(round, player)->name, &name, error) &&
            strcmp(name.key, follow->key) == 0) {
            screening->followed = player;
            *follow = name;
            return true;
        }
    }
    return !*follow->key ||
           fail(error, ERROR_BAD_REQUEST, "Nobody named %s played in that round.", follow->text);
}

/* False if the plan is refused, or a job has to come first. */
static bool begin_plan(struct screening *screening)
{
    struct error error;
    if (!find_followed(screening, &error)) {
        give_up(screening, &error);
        return false;
    }
    screening->phase = SEEKING;
    screening->target = screening->plan.from;
    if (screening->playback.round && screening->playback.turn <= screening->target)
        return true;
    playback_start(&screening->playback, &screening->reader);
    screening->wants_rewind = true;
    send_job(screening, QUEUE_DISK, read_line);
    return false;
}

static void proceed(struct screening *screening)
{
    struct receiver *receiver = screening->audience.receiver;
    if (screening->phase == LOADING && !begin_plan(screening))
        return;
    moment delay = 0;
    for (int i = 0; i < TURNS_PER_PASS && delay == 0; i++) {
        if (screening->phase == SHOWING && receiver->calls->is_behind(receiver)) {
            delay = RETRY_TIME;
        } else if (!run_to_target(screening)) {
            return;
        } else {
            if (screening->phase == SEEKING)
                introduce(screening);
            delay = show_turn(screening);
        }
    }
    if (delay != NEVER)
        proceed_after(screening, delay + 1);
    else
        receiver->calls->replay_stopped(receiver);
}

void screening_seek(struct screening *screening, const struct screening_plan *plan)
{
    screening->plan = *plan;
    screening->phase = LOADING;
    if (!screening->is_job_out)
        proceed_after(screening, 0);
}

bool screening_start(struct lobby *lobby, struct receiver *receiver, const char *path,
                     const struct screening_plan *plan, struct error *error)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "re") : NULL;
    if (!file)
        return fail(error, ERROR_NO_SUCH_REPLAY, "The replay cannot be opened: %s.",
                    strerror(errno));
    bool is_large = status.st_size > LARGE_FILE_BYTES;
    int weight = is_large ? LARGE_WEIGHT : 1;
    if (lobby->screenings + weight > SCREENINGS_MAX) {
        fclose(file);
        return fail(error, ERROR_RATE_LIMITED,
                    "The server shows its limit of %d replays. Try later.", SCREENINGS_MAX);
    }
    lobby->screenings += weight;
    struct screening *screening = allocate(sizeof *screening);
    *screening = (struct screening){lobby, {receiver}, *plan, weight, LOADING, .file = file};
    receiver->screening = screening;
    send_job(screening, is_large ? QUEUE_BULK : QUEUE_COMPUTE, load);
    return true;
}

const char *screening_key(const struct screening *screening)
{
    return screening->reader.header.key;
}

bool screening_is_running(const struct screening *screening)
{
    return screening->phase != STOPPED;
}

bool screening_sight(const struct screening *screening, struct sight *sight)
{
    *sight = screening->audience.sight;
    return screening->phase >= SHOWING;
}
