#include "client/runner/entrant.h"

#include "base/memory.h"
#include "client/lib/keyring.h"
#include "client/lib/remote.h"

#include <stdlib.h>
#include <string.h>

enum {
    UNSENT_MAX_BYTES = 8 << 20
};

struct entrant {
    struct entrant_plan plan;
    struct remote *remote; /* NULL once the server is done with us */
    struct program *program;
    char key[64]; /* of the latest round */
    int results;
    bool is_away, is_leaving, is_program_over, has_waited, is_on_quest;
    struct error last_refusal;
    struct error fault; /* the first, if there has been one */
};

/* why is NULL if all is well. */
static void leave(struct entrant *entrant, const char *why)
{
    if (entrant->is_leaving)
        return;
    entrant->is_leaving = true;
    if (why)
        fail(&entrant->fault, ERROR_BAD_REQUEST, "%s", why);
    if (entrant->remote)
        remote_say_goodbye(entrant->remote);
    program_dismiss(entrant->program);
}

void entrant_stop(struct entrant *entrant)
{
    leave(entrant, NULL);
}

static void end_if_done(struct entrant *entrant)
{
    struct error fault = entrant->fault;
    if (!entrant->remote && entrant->is_program_over)
        entrant->plan.on_end(entrant->plan.context, *fault.message ? fault.message : NULL);
}

static void notice(void *context, const char *sentence)
{
    struct entrant *entrant = context;
    entrant->plan.on_notice(entrant->plan.context, sentence);
}

static void on_request(void *context, const char *line, size_t length)
{
    struct entrant *entrant = context;
    remote_send_line(entrant->remote, line, length);
    if (remote_unsent(entrant->remote) > UNSENT_MAX_BYTES)
        leave(entrant, "The program is 8 MiB of requests ahead of the server. It should wait for a "
                       "view before each move.");
}

static void on_program_end(void *context, const char *why)
{
    struct entrant *entrant = context;
    char shortfall[64];
    snprintf(shortfall, sizeof shortfall, "The program exited after %d of %d rounds.",
             entrant->results, entrant->plan.rounds);
    entrant->is_program_over = true;
    leave(entrant, !why && entrant->results < entrant->plan.rounds ? shortfall : why);
    end_if_done(entrant);
}

static void take_refusal(struct entrant *entrant, const struct message *message)
{
    struct error refusal;
    fail(&refusal, ERROR_BAD_REQUEST, "The server says: %s", field_text(message->json, "message"));
    if (!remote_has_place(entrant->remote)) {
        leave(entrant, refusal.message);
        return;
    }
    program_tell(entrant->program, message);
    if (strcmp(refusal.message, entrant->last_refusal.message) != 0)
        notice(entrant, refusal.message);
    entrant->last_refusal = refusal;
}

static void take_result(struct entrant *entrant, const struct message *message)
{
    if (!result_is_own(message->json, entrant->key))
        return;
    program_tell(entrant->program, message);
    entrant->plan.on_result(entrant->plan.context, message);
    if (++entrant->results == entrant->plan.rounds)
        leave(entrant, NULL);
}

/* Else a room that lacks players would look like a program that hangs. */
static void note_waiting(struct entrant *entrant, const json_t *waiting)
{
    if (entrant->has_waited || strcmp(field_text(waiting, "why"), "players") != 0)
        return;
    char sentence[80];
    snprintf(sentence, sizeof sentence, "Waiting for players: a round needs %d.",
             field_int(waiting, "needed"));
    entrant->has_waited = true;
    notice(entrant, sentence);
}

static void on_message(void *context, const struct message *message)
{
    struct entrant *entrant = context;
    if (message->type == EVENT_ROUND) {
        snprintf(entrant->key, sizeof entrant->key, "%s", field_text(message->json, "key"));
        entrant->is_on_quest = field_int(message->json, "orcs") > 0;
    }
    if (message->type == EVENT_WAITING)
        note_waiting(entrant, message->json);
    if (message->type == EVENT_NOTICE)
        notice(entrant, notice_text(message, (char[NOTICE_SIZE]){0}));
    if (message->type == EVENT_WELCOME && entrant->is_away) {
        entrant->is_away = false;
        notice(entrant, "The connection is back.");
    }
    if (message->type == EVENT_RESULT)
        take_result(entrant, message);
    else if (message->type == EVENT_ERROR && !message_is_late_move(message))
        take_refusal(entrant, message);
    else
        program_tell(entrant->program, message);
}

static void on_state(void *context, enum remote_state state, const char *why)
{
    struct entrant *entrant = context;
    if (state == REMOTE_ONLINE)
        return;
    if (state != REMOTE_FAILED && !entrant->is_leaving)
        notice(entrant, why);
    if (state == REMOTE_RETRYING) {
        entrant->is_away = true;
        program_interrupt(entrant->program);
        return;
    }
    remote_free(entrant->remote);
    entrant->remote = NULL;
    leave(entrant, state == REMOTE_FAILED ? why : NULL);
    end_if_done(entrant);
}

struct entrant *entrant_start(struct event_base *base, const struct entrant_plan *plan,
                              struct error *error)
{
    static const struct remote_calls remote_calls = {on_message, on_state};
    static const struct program_calls program_calls = {on_request, notice, on_program_end};
    struct entrant *entrant = allocate(sizeof *entrant);
    entrant->plan = *plan;
    entrant->remote = remote_open(base, plan->identity.server, &remote_calls, entrant, error);
    if (entrant->remote)
        entrant->program = program_start(base, &plan->program, &program_calls, entrant, error);
    if (!entrant->program) {
        entrant_free(entrant);
        return NULL;
    }
    if (plan->is_private)
        remote_never_retry(entrant->remote);
    remote_join(entrant->remote, plan->is_private
                                     ? &plan->identity
                                     : keyring_recall(&plan->identity, &(struct recalled){0}));
    return entrant;
}

void entrant_free(struct entrant *entrant)
{
    if (!entrant)
        return;
    remote_quit(entrant->remote);
    program_free(entrant->program);
    free(entrant);
}

bool entrant_is_on_quest(const struct entrant *entrant)
{
    return entrant->is_on_quest;
}
