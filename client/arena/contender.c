#include "client/arena/contender.h"

#include "base/memory.h"
#include "client/lib/remote.h"
#include "protocol/request.h"

#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

#define FORFEIT_ID "arena-forfeit"

enum {
    STAYS_AHEAD = 64,
    UNSENT_MAX_BYTES = 8 << 20,
};

struct contender {
    struct contender_plan plan;
    struct event_base *base;
    struct remote *remote;
    struct event *deadline;

    struct program *program; /* NULL from a fault until the next maze */
    bool is_veteran;         /* this process has finished a maze, one way or another */
    struct error offence;    /* why the deadline has been brought forward, if it has */

    /* What a new process has missed: hello and welcome, and the maze up to the first move. */
    json_t *greeting, *opening;
    int round, exhaustions;
    bool is_playing, has_moved;
};

static void on_request(void *context, const char *line, size_t length);
static void on_program_end(void *context, const char *why);

static void on_notice(void *context, const char *sentence)
{
    const struct contender *contender = context;
    contender->plan.on_notice(contender->plan.context, sentence, "");
}

static void tell_again(struct program *program, const json_t *lines)
{
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        struct message message;
        if (message_parse(json_string_value(line), json_string_length(line), &message)) {
            program_tell(program, &message);
            message_release(&message);
        }
    }
}

static bool start_program(struct contender *contender, struct error *error)
{
    static const struct program_calls calls = {on_request, on_notice, on_program_end};
    contender->is_veteran = false;
    contender->offence = (struct error){0};
    contender->program =
        program_start(contender->base, &contender->plan.program, &calls, contender, error);
    if (!contender->program)
        return false;
    tell_again(contender->program, contender->greeting);
    tell_again(contender->program, contender->opening);
    return true;
}

static void end_program(struct contender *contender)
{
    evtimer_del(contender->deadline);
    program_free(contender->program);
    contender->program = NULL;
}

/* Staying uses up the moves that a maze allows, so that the others need not wait for its clock. */
static void stay(struct contender *contender)
{
    remote_send(contender->remote, must(json_pack("{ss ss si ss}", "type", "move", "dir", "stay",
                                                  "round", contender->round, "id", FORFEIT_ID)));
}

static void forfeit(struct contender *contender, const char *why)
{
    struct error sentence;
    fail(&sentence, ERROR_BAD_REQUEST, "%s maze %d: %s", contender->is_playing ? "In" : "After",
         contender->round, why);
    contender->plan.on_notice(contender->plan.context,
                              contender->round > 0 ? sentence.message : why,
                              contender->program ? program_last_errors(contender->program) : "");
    end_program(contender);
    for (int i = 0; contender->is_playing && i < STAYS_AHEAD; i++)
        stay(contender);
}

static void await_move(struct contender *contender)
{
    if (!*contender->offence.message)
        evtimer_add(contender->deadline, &(struct timeval){.tv_sec = contender->plan.move_seconds});
}

static void restart(struct contender *contender)
{
    struct error error;
    end_program(contender);
    if (start_program(contender, &error))
        await_move(contender);
    else
        forfeit(contender, error.message);
}

static void on_deadline(evutil_socket_t unused, short what, void *context)
{
    (void)unused;
    (void)what;
    struct contender *contender = context;
    if (!*contender->offence.message)
        fail(&contender->offence, ERROR_TIMEOUT,
             "The program hung: it made no move for %d s (--move-seconds).",
             contender->plan.move_seconds);
    forfeit(contender, contender->offence.message);
}

/* A program may play one maze and exit, and the next may have begun before that is noticed. */
static void on_program_end(void *context, const char *why)
{
    struct contender *contender = context;
    if (!why && !contender->is_playing)
        end_program(contender);
    else if (!why && contender->is_veteran && !contender->has_moved)
        restart(contender);
    else
        forfeit(contender, why ? why : "The program gave up.");
}

/* The program is in the middle of a call, so it is ended from the loop. */
static void take_offence(struct contender *contender, const char *why)
{
    fail(&contender->offence, ERROR_FORBIDDEN, "%s", why);
    evtimer_add(contender->deadline, &(struct timeval){0});
}

static void on_request(void *context, const char *line, size_t length)
{
    struct contender *contender = context;
    struct request request;
    request_parse(line, length, &request, &(struct error){0});
    request_release(&request);
    if (*contender->offence.message)
        return;
    switch (request.type) {
    case REQUEST_LEAVE:
    case REQUEST_QUIT:
        program_dismiss(contender->program);
        break;
    case REQUEST_ADMIN:
    case REQUEST_CREATE:
    case REQUEST_REGISTER:
    case REQUEST_REPLAY:
    case REQUEST_WATCH:
        take_offence(contender, "The program sent admin, create, register, replay or watch, "
                                "which the arena does not allow.");
        break;
    default:
        contender->has_moved |= request.type == REQUEST_MOVE;
        remote_send_line(contender->remote, line, length);
        if (remote_unsent(contender->remote) > UNSENT_MAX_BYTES)
            take_offence(contender, "The program is 8 MiB of requests ahead of the server.");
    }
}

static void begin_maze(struct contender *contender, const json_t *round)
{
    contender->round = field_int(round, "round");
    contender->is_playing = true;
    contender->has_moved = false;
    json_array_clear(contender->opening);
    if (!contender->program)
        restart(contender);
}

static void end_maze(struct contender *contender, const json_t *finish)
{
    if (contender->program && strcmp(field_text(finish, "why"), "steps") == 0)
        contender->exhaustions++;
    /* It may be stuck, and would then lose the next maze too. */
    if (contender->program && strcmp(field_text(finish, "why"), "ended") == 0)
        forfeit(contender, "The program ran out of time (--round-seconds).");
    if (!*contender->offence.message)
        evtimer_del(contender->deadline);
    contender->is_playing = false;
    contender->is_veteran = true;
}

static void remember(struct contender *contender, const struct message *message)
{
    bool is_greeting = message->type == EVENT_HELLO || message->type == EVENT_WELCOME;
    bool is_opening =
        message->type == EVENT_ROUND || message->type == EVENT_MAP || message->type == EVENT_VIEW;
    if (is_greeting || (is_opening && !contender->has_moved))
        json_array_append_new(is_greeting ? contender->greeting : contender->opening,
                              json_stringn(message->line, message->length));
}

static void on_message(void *context, const struct message *message)
{
    struct contender *contender = context;
    if (remote_is_refusal(message))
        contender->plan.on_lost(contender->plan.context, field_text(message->json, "message"));
    if (message->type == EVENT_ROUND)
        begin_maze(contender, message->json);
    if (message->type == EVENT_FINISH)
        end_maze(contender, message->json);
    remember(contender, message);

    if (strcmp(field_text(message->json, "id"), FORFEIT_ID) == 0) {
        if (message->type == EVENT_VIEW && !contender->program)
            stay(contender);
    } else if (contender->program && message->type != EVENT_WAITING) {
        if (message->type == EVENT_VIEW)
            await_move(contender);
        program_tell(contender->program, message);
    }
}

static void on_state(void *context, enum remote_state state, const char *why)
{
    const struct contender *contender = context;
    if (state != REMOTE_ONLINE)
        contender->plan.on_lost(contender->plan.context, why);
}

struct contender *contender_start(struct event_base *base, const struct contender_plan *plan,
                                  struct error *error)
{
    static const struct remote_calls calls = {on_message, on_state};
    struct contender *contender = allocate(sizeof *contender);
    *contender = (struct contender){*plan, base, .greeting = must(json_array()),
                                    .opening = must(json_array())};
    contender->deadline = must(evtimer_new(base, on_deadline, contender));
    contender->remote = remote_open(base, plan->identity.server, &calls, contender, error);
    if (!contender->remote || !start_program(contender, error)) {
        contender_free(contender);
        return NULL;
    }
    remote_never_retry(contender->remote);
    remote_join(contender->remote, &plan->identity);
    return contender;
}

void contender_free(struct contender *contender)
{
    if (!contender)
        return;
    end_program(contender);
    remote_free(contender->remote);
    event_free(contender->deadline);
    json_decref(contender->greeting);
    json_decref(contender->opening);
    free(contender);
}

bool contender_is_playing(const struct contender *contender)
{
    return contender->is_playing;
}

int contender_exhaustions(const struct contender *contender)
{
    return contender->exhaustions;
}
