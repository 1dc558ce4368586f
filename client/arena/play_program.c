#include "client/arena/play.h"

#include "base/memory.h"
#include "client/arena/solo_round.h"
#include "client/arena/workers.h"
#include "client/runner/supervisor.h"

#include <event2/event.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SHOWN_LINES = 10,
    SILENT_MAZES = 3, /* after which a program that has never moved is not waited for again */
    EXIT_MICROSECONDS = 200000,
    OUTPUT_PER_MOVE = 256, /* bytes that do not count against its limit */
};

#define MOST_AFTERTHOUGHT (100 * MILLISECOND)

struct contestant {
    const struct play_plan *plan;
    const struct program_entry *entry;
    struct event_base *base;
    struct event *answering;
    struct buffer requests; /* lines that the dialect has passed on, and that wait for answering */
    int64_t request_count;
    struct solo_round round;
    struct supervisor supervisor;
    bool has_ever_moved;

    /* The process in hand. */
    struct program *program; /* NULL from a fault until the next maze */
    bool is_starting;        /* it has yet to make its first move */
    bool is_veteran;         /* it has been through a maze */
    bool has_left;           /* by itself, between mazes */

    /* The maze in hand. */
    struct error fault;            /* its message is empty while all is well */
    bool is_overrun;               /* the fault is that of going past a limit */
    moment maze_began, move_began; /* in thinking time */
    int64_t output_before;
    moment view_at, reply_total, reply_worst;
};

static void forfeit(struct contestant *self, const char *why)
{
    if (!*self->fault.message && !solo_round_is_over(&self->round))
        fail(&self->fault, ERROR_FORBIDDEN, "%s", why);
    event_base_loopbreak(self->base);
}

static void overrun(struct contestant *self, const char *how)
{
    self->is_overrun |= !*self->fault.message;
    if (!*self->fault.message)
        fail(&self->fault, ERROR_FORBIDDEN, "The program %s.", how);
    event_base_loopbreak(self->base);
}

static bool look_at_program(struct contestant *self)
{
    const struct child *child = program_child(self->program);
    struct error fault;
    if (!child || !child_keeper(child) ||
        supervisor_look(&self->supervisor, child_keeper(child),
                        child_output_bytes(child) - self->output_before -
                            (int64_t)OUTPUT_PER_MOVE * self->round.moves.length,
                        &fault))
        return true;
    overrun(self, fault.message);
    return false;
}

static void on_look(evutil_socket_t unused, short what, void *context)
{
    (void)unused;
    (void)what;
    struct contestant *self = context;
    const struct contest_options *options = self->plan->series->options;
    if (!look_at_program(self))
        return;
    /* A look's worth may have been thought before the move began. */
    moment this_move = self->supervisor.thought - self->move_began - SUPERVISOR_INTERVAL;
    int seconds = options->move_seconds + (self->is_starting ? options->start_seconds : 0);
    bool is_working = self->supervisor.is_working;
    if (!is_working && this_move >= (self->is_starting ? seconds : STALL_SECONDS) * SECOND)
        program_note_stall(self->program);
    char how[128];
    snprintf(how, sizeof how, "hung: it made no move for %d s (--move-seconds%s)%s", seconds,
             self->is_starting ? " and --start-seconds" : "",
             is_working ? ", and was still computing" : "");
    if (this_move >= seconds * SECOND)
        overrun(self, how);
    else if (!self->is_starting &&
             self->supervisor.thought - self->maze_began >= options->rules.round_seconds * SECOND)
        overrun(self, "ran out of time (--round-seconds)");
}

static void note_move(struct contestant *self)
{
    moment now = monotonic_time();
    self->reply_total += now - self->view_at;
    self->reply_worst = moment_later(self->reply_worst, now - self->view_at);
    self->view_at = now;
    self->move_began = self->supervisor.thought;
    if (self->is_starting)
        self->maze_began = self->move_began;
    self->is_starting = false;
    self->has_ever_moved = true;
}

static void answer(struct contestant *self, const struct request *request)
{
    size_t moves = self->round.moves.length;
    switch (request->type) {
    case REQUEST_LEAVE:
    case REQUEST_QUIT:
        program_dismiss(self->program);
        break;
    case REQUEST_ADMIN:
    case REQUEST_CREATE:
    case REQUEST_REGISTER:
    case REQUEST_REPLAY:
    case REQUEST_WATCH:
        forfeit(self, "The program sent admin, create, register, replay or watch, which the arena "
                      "does not allow.");
        break;
    default:
        solo_round_answer(&self->round, request);
        if (self->round.moves.length > moves)
            note_move(self);
    }
}

/* From the loop, since an answer can lead the dialect to its next request, or to end the process.
 */
static void on_answering(evutil_socket_t unused, short what, void *context)
{
    (void)unused;
    (void)what;
    struct contestant *self = context;
    struct buffer lines = self->requests;
    self->requests = (struct buffer){0};
    for (const char *line = lines.bytes, *end = line + lines.length;
         line < end && !*self->fault.message;) {
        size_t length = (size_t)((const char *)memchr(line, '\n', (size_t)(end - line)) - line);
        struct request request;
        struct error error;
        if (request_parse(line, length, &request, &error))
            answer(self, &request);
        else
            solo_round_refuse(&self->round, &request, &error);
        request_release(&request);
        line += length + 1;
    }
    buffer_clear(&lines);
    if (solo_round_is_over(&self->round))
        event_base_loopbreak(self->base);
}

static void on_request(void *context, const char *line, size_t length)
{
    struct contestant *self = context;
    buffer_add(&self->requests, line, length);
    buffer_add_byte(&self->requests, '\n');
    self->request_count++;
    event_active(self->answering, 0, 0);
}

static void on_notice(void *context, const char *sentence)
{
    worker_report(((struct contestant *)context)->plan->reports,
                  json_pack("{ss}", "notice", sentence));
}

/* A program may play one maze and exit, which is noticed only once the next has begun. */
static void on_program_end(void *context, const char *why)
{
    struct contestant *self = context;
    self->has_left = solo_round_is_over(&self->round) ||
                     (!why && self->is_veteran && self->round.moves.length == 0);
    if (self->has_left)
        event_base_loopbreak(self->base);
    else
        forfeit(self, why ? why : "The program gave up.");
}

static void on_message(void *context, const struct message *message)
{
    program_tell(((struct contestant *)context)->program, message);
}

static void end_program(struct contestant *self)
{
    program_free(self->program);
    self->program = NULL;
    buffer_clear(&self->requests);
    event_del(self->answering);
}

static bool start_program(struct contestant *self)
{
    static const struct program_calls calls = {
        .on_request = on_request, .on_notice = on_notice, .on_end = on_program_end};
    struct program_plan plan = {
        .launch = self->entry->launch, .dialect = self->entry->dialect, .caller_keeps_time = true};
    self->is_veteran = self->has_left = false;
    self->program = program_start(self->base, &plan, &calls, self, &self->fault);
    if (self->program)
        solo_round_tell_greeting(&self->round);
    return self->program != NULL;
}

static void play_maze(struct contestant *self)
{
    do {
        if (self->has_left)
            end_program(self);
        const struct child *child = self->program ? program_child(self->program) : NULL;
        self->is_starting = !child;
        self->output_before = child ? child_output_bytes(child) : 0;
        if (!self->program && !start_program(self))
            return;
        self->maze_began = self->move_began = self->supervisor.thought;
        self->view_at = monotonic_time();
        self->reply_total = self->reply_worst = 0;
        solo_round_tell_entry(&self->round);
        event_base_dispatch(self->base);
    } while (self->has_left && !solo_round_is_over(&self->round));
    /* Else a quick one could be past a limit and through the maze between two looks. */
    if (self->entry->confinement)
        look_at_program(self);
}

/* Returns whether the maze was forfeited. */
static bool report_maze(struct contestant *self)
{
    struct attempt attempt = solo_round_attempt(&self->round, self->plan->keeps_moves);
    int64_t moves = self->round.moves.length;
    attempt.mean_reply_us = moves > 0 ? self->reply_total / moves : 0;
    attempt.worst_reply_us = self->reply_worst;
    if (*self->fault.message) {
        /* Its last move is taken back if that ended the maze, so that the replay agrees. */
        if (solo_round_is_over(&self->round) && attempt.moves)
            attempt.moves[moves - 1] = '\0';
        attempt.is_finished = attempt.is_out_of_steps = false;
        attempt.is_overrun = self->is_overrun;
        attempt.fault = self->fault.message;
        attempt.errors = printable_lines(self->program ? program_last_errors(self->program) : "",
                                         SHOWN_LINES, true);
    } else {
        solo_round_tell_result(&self->round, &attempt);
    }
    worker_report(self->plan->reports, attempt_to_report(&attempt));
    free(attempt.errors);
    return attempt.fault != NULL;
}

/* A move too many must be refused now. Else it would count in the next maze, or not, by luck. */
static void wait_until_idle(struct contestant *self)
{
    moment began = self->supervisor.thought;
    for (bool was_idle = false; self->supervisor.thought - began < MOST_AFTERTHOUGHT;
         sched_yield()) {
        int64_t requests = self->request_count;
        event_base_loop(self->base, EVLOOP_NONBLOCK);
        if (self->has_left || !program_child(self->program) ||
            (was_idle && self->request_count == requests))
            return;
        was_idle = !usage_below(getpid()).is_runnable;
    }
}

static bool is_hopeless(const struct contestant *self, int overruns)
{
    int most = self->entry->most_early_overruns;
    return (overruns >= SILENT_MAZES && !self->has_ever_moved) || (most > 0 && overruns >= most);
}

static void report_untried(const struct play_plan *plan, int tried)
{
    char why[96];
    snprintf(why, sizeof why,
             "The program was not tried again, after going past a limit in each of its first %d.",
             tried);
    for (int i = tried; i < plan->series->count; i++)
        worker_report(plan->reports, attempt_to_report(&(struct attempt){.fault = why}));
}

/* It may have something to write after its last result. */
static void let_program_exit(struct contestant *self)
{
    if (!self->program || self->has_left)
        return;
    program_dismiss(self->program);
    event_base_loopexit(self->base, &(struct timeval){.tv_usec = EXIT_MICROSECONDS});
    event_base_dispatch(self->base);
}

static void play_mazes(struct contestant *self)
{
    const struct play_plan *plan = self->plan;
    int overruns = 0; /* from the first maze on, without a break */
    for (int i = 0; i < plan->series->count; i++) {
        if (is_hopeless(self, overruns)) {
            report_untried(plan, i);
            return;
        }
        solo_round_start(&self->round, i);
        self->fault = (struct error){0};
        self->is_overrun = false;
        play_maze(self);
        if (!self->program && i == 0)
            worker_report(plan->reports, json_pack("{ss}", "failure", self->fault.message));
        if (report_maze(self))
            end_program(self);
        else
            wait_until_idle(self);
        self->is_veteran = true;
        overruns += self->is_overrun && overruns == i;
        if (i + 1 == plan->series->count)
            let_program_exit(self);
        solo_round_release(&self->round);
    }
}

void play_program(const struct play_plan *plan, const struct program_entry *entry)
{
    struct contestant self = {.plan = plan,
                              .entry = entry,
                              .base = must(event_base_new()),
                              .supervisor.confinement = entry->confinement};
    self.round = (struct solo_round){.series = plan->series,
                                     .name = plan->name,
                                     .tell = on_message,
                                     .context = &self,
                                     .needs_lines = true};
    self.answering = must(event_new(self.base, -1, 0, on_answering, &self));
    struct event *looking = must(event_new(self.base, -1, EV_PERSIST, on_look, &self));
    event_add(looking, &(struct timeval){.tv_usec = SUPERVISOR_INTERVAL});
    play_mazes(&self);
    end_program(&self);
    event_free(looking);
    event_free(self.answering);
    event_base_free(self.base);
}
