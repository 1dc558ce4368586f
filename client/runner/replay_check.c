/* Two queues meet here: the server's messages, which go to the program up to each recorded move,
 * and the program's requests, of which the next move is held against that one. */
#include "client/runner/rerun.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/unicode.h"
#include "client/lib/reel.h"
#include "client/runner/sketch.h"
#include "protocol/direction.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    READ_AHEAD_BYTES = 256 << 10,
    REQUESTS_MAX_BYTES = 8 << 20,
    NAMES_SHOWN = 8,
};

/* There is no seat to take back, but a welcome has the field. */
#define NO_RESUME_TOKEN "00000000000000000000000000000000"

struct rerun {
    struct event_base *base;
    struct reel reel;
    struct remote *remote; /* NULL once it has sent all */
    struct program *program;
    struct evbuffer *messages, *requests; /* of lines */
    struct event *pump;

    char name[NAME_SIZE];
    struct chart chart;
    int64_t matched;
    bool is_move_due;
    struct buffer recorded, chosen; /* in words */
    json_t *move_id;                /* for the reply to the last move; may be NULL */
    enum {
        RUNNING,
        SAME,
        DIFFERENT,
        FAILED
    } verdict;
    struct error why;     /* it failed */
    bool is_asking_names; /* to add to why */
};

static void complain(void *context, const char *sentence)
{
    (void)context;
    fprintf(stderr, "maze run: %s\n", sentence);
}

static void give_up(struct rerun *rerun, const char *why)
{
    if (rerun->verdict != RUNNING)
        return;
    rerun->verdict = FAILED;
    fail(&rerun->why, ERROR_BAD_REQUEST, "%s", why);
    program_dismiss(rerun->program);
}

/* Takes over both objects. id may be NULL. */
static void tell_made_up(struct rerun *rerun, json_t *json, json_t *id)
{
    if (id)
        json_object_set_new(json, "id", id);
    char *line = must(json_dumps(must(json), JSON_COMPACT));
    program_tell(rerun->program, &(struct message){event_type_find(field_text(json, "type")), json,
                                                   line, strlen(line)});
    free(line);
    json_decref(json);
}

static void tell_welcome(struct rerun *rerun, const json_t *watching)
{
    json_t *welcome =
        json_pack("{ss ss ss ss sO*}", "type", "welcome", "name", field_text(watching, "follow"),
                  "room", field_text(watching, "room"), "resume", NO_RESUME_TOKEN, "rules",
                  json_object_get(watching, "rules"));
    tell_made_up(rerun, welcome, NULL);
}

static void describe(struct buffer *words, struct action action)
{
    buffer_clear(words);
    if (action.kind == ACTION_MOVE)
        buffer_add_text(words, direction_name(action.direction));
    else
        buffer_printf(words, "to %s %s", action.kind == ACTION_CAST ? "cast" : "answer",
                      action.word);
}

static void take_recorded(struct rerun *rerun, const json_t *moved)
{
    const char *word = field_text(moved, "dir");
    struct action action = {STAY};
    if (json_object_get(moved, "spell"))
        action = (struct action){STAY, ACTION_CAST, field_text(moved, "spell")};
    else if (json_object_get(moved, "answer"))
        action = (struct action){STAY, ACTION_ANSWER, field_text(moved, "answer")};
    rerun->is_move_due = direction_parse(word, strlen(word), &action.direction);
    if (rerun->is_move_due)
        describe(&rerun->recorded, action);
    else
        give_up(rerun, "The replay has a move that this version does not know.");
}

static void pass_on(struct rerun *rerun, const struct message *message)
{
    if (message->type == EVENT_WATCHING) {
        tell_welcome(rerun, message->json);
        return;
    }
    if (message->type == EVENT_MOVED) {
        take_recorded(rerun, message->json);
        return;
    }
    chart_update(&rerun->chart, message);
    if (rerun->move_id && (message->type == EVENT_VIEW || message->type == EVENT_FINISH)) {
        tell_made_up(rerun, json_deep_copy(message->json), rerun->move_id);
        rerun->move_id = NULL;
    } else {
        program_tell(rerun->program, message);
    }
    if (message->type == EVENT_RESULT) {
        rerun->verdict = SAME;
        program_dismiss(rerun->program);
    }
}

static json_t *id_of(const struct request *request)
{
    const struct request_id *id = &request->id;
    if (id->kind == ID_TEXT)
        return json_stringn(id->text, id->length);
    return id->kind == ID_NUMBER ? json_integer(id->number) : NULL;
}

static json_t *refusal(enum error_code code, const char *why)
{
    return json_pack("{ss ss ss}", "type", "error", "code", error_code_name(code), "message", why);
}

/* Every request has a reply, and a program may be waiting for it. */
static json_t *reply_to(const struct rerun *rerun, const struct request *request)
{
    switch (request->type) {
    case REQUEST_MOVE:
    case REQUEST_CAST:
    case REQUEST_ANSWER:
        return refusal(ERROR_STALE_ROUND, "That move is for another round.");
    case REQUEST_MAP:
        return sketch_map(&rerun->chart, request->region);
    case REQUEST_PING:
        return json_pack("{ss}", "type", "pong");
    case REQUEST_SAY:
        return json_pack("{ss}", "type", "ok");
    default:
        return refusal(ERROR_UNAVAILABLE, "A replay cannot answer that request.");
    }
}

static void compare(struct rerun *rerun, const struct request *move)
{
    struct action action = move->action;
    if (move->type != REQUEST_MOVE)
        action.kind = move->type == REQUEST_CAST ? ACTION_CAST : ACTION_ANSWER;
    describe(&rerun->chosen, action);
    if (strcasecmp(buffer_text(&rerun->chosen), buffer_text(&rerun->recorded)) != 0) {
        /* What the server refused cost no turn, and so is in no replay. */
        const char *why = chart_refusal(&rerun->chart, action);
        if (why) {
            tell_made_up(rerun, refusal(ERROR_BAD_REQUEST, why), id_of(move));
            return;
        }
        rerun->verdict = DIFFERENT;
        program_dismiss(rerun->program);
        return;
    }
    rerun->matched++;
    rerun->is_move_due = false;
    json_decref(rerun->move_id);
    rerun->move_id = id_of(move);
}

static void take_request(struct rerun *rerun, const char *line, size_t length)
{
    struct request request;
    struct error error;
    if (!request_parse(line, length, &request, &error))
        tell_made_up(rerun, refusal(error.code, error.message), id_of(&request));
    else if (request.type == REQUEST_QUIT || request.type == REQUEST_LEAVE)
        give_up(rerun, "The program left where the player went on.");
    else if (is_action(request.type) &&
             (request.round == ANY_ROUND || request.round == rerun->chart.round))
        compare(rerun, &request);
    else
        tell_made_up(rerun, reply_to(rerun, &request), id_of(&request));
    request_release(&request);
}

static void on_pump(evutil_socket_t unused, short what, void *context)
{
    (void)unused;
    (void)what;
    struct rerun *rerun = context;
    while (rerun->verdict == RUNNING) {
        size_t length = 0;
        char *line = evbuffer_readln(rerun->is_move_due ? rerun->requests : rerun->messages,
                                     &length, EVBUFFER_EOL_LF);
        if (!line)
            break;
        struct message message = {0};
        if (rerun->is_move_due)
            take_request(rerun, line, length);
        else if (message_parse(line, length, &message))
            pass_on(rerun, &message);
        message_release(&message);
        free(line);
    }
    if (rerun->remote)
        remote_hold(rerun->remote, evbuffer_get_length(rerun->messages) > READ_AHEAD_BYTES);
}

/* The pump runs from the loop, since a dialect may make a request while it is being told. */
static void enqueue(struct rerun *rerun, struct evbuffer *queue, const char *line, size_t length)
{
    evbuffer_add(queue, line, length);
    evbuffer_add(queue, "\n", 1);
    event_active(rerun->pump, 0, 0);
}

static void on_request(void *context, const char *line, size_t length)
{
    struct rerun *rerun = context;
    if (evbuffer_get_length(rerun->requests) > REQUESTS_MAX_BYTES)
        give_up(rerun, "The program is 8 MiB of requests ahead of the replay.");
    else
        enqueue(rerun, rerun->requests, line, length);
}

static void on_program_end(void *context, const char *why)
{
    struct rerun *rerun = context;
    if (rerun->verdict == RUNNING) {
        rerun->verdict = FAILED;
        fail(&rerun->why, ERROR_BAD_REQUEST, "%s Moves that matched until then: %" PRId64 ".",
             why ? why : "The program exited.", rerun->matched);
    }
    event_base_loopbreak(rerun->base);
}

/* The name is the one thing in our request that can be bad. The round's end has the right ones. */
static void ask_names(struct rerun *rerun, const struct message *refusal)
{
    rerun->verdict = FAILED;
    rerun->is_asking_names = true;
    reel_explain(&rerun->reel, refusal, &rerun->why);
    json_t *request = reel_request(&rerun->reel, "");
    json_object_set_new(request, "from", json_integer(INT_MAX));
    remote_send(rerun->remote, request);
}

static void add_names(struct rerun *rerun, const json_t *result)
{
    const json_t *ranking = json_object_get(result, "ranking");
    int shown = int_min((int)json_array_size(ranking), NAMES_SHOWN);
    struct buffer text = {0};
    buffer_add_text(&text, rerun->why.message);
    for (int i = 0; i < shown; i++)
        buffer_printf(&text, "%s%s", i > 0 ? ", " : " It was played by ",
                      field_text(json_array_get(ranking, (size_t)i), "name"));
    if (field_int(result, "players") > shown)
        buffer_printf(&text, " and %d more", field_int(result, "players") - shown);
    if (shown > 0)
        fail(&rerun->why, ERROR_BAD_REQUEST, "%s.", buffer_text(&text));
    buffer_clear(&text);
}

static void on_message(void *context, const struct message *message)
{
    struct rerun *rerun = context;
    if (rerun->is_asking_names) {
        if (message->type == EVENT_RESULT)
            add_names(rerun, message->json);
        if (message->type == EVENT_RESULT || message->type == EVENT_ERROR)
            program_dismiss(rerun->program);
    } else if (rerun->verdict == RUNNING && message_is_error(message, ERROR_BAD_REQUEST)) {
        ask_names(rerun, message);
    } else if (message->type == EVENT_ERROR) {
        struct error error;
        reel_explain(&rerun->reel, message, &error);
        give_up(rerun, error.message);
    } else if (message->type != EVENT_NOTICE) {
        enqueue(rerun, rerun->messages, message->line, message->length);
    }
    if (message->type == EVENT_RESULT) {
        remote_quit(rerun->remote);
        rerun->remote = NULL;
    }
}

static void on_state(void *context, enum remote_state state, const char *why)
{
    struct rerun *rerun = context;
    if (state == REMOTE_ONLINE)
        return;
    if (rerun->is_asking_names)
        program_dismiss(rerun->program);
    else
        give_up(rerun, why);
}

static void print_difference(struct rerun *rerun)
{
    unicode_make_printable((char *)buffer_text(&rerun->recorded));
    unicode_make_printable((char *)buffer_text(&rerun->chosen));
    const struct chart *chart = &rerun->chart;
    printf("Move %" PRId64 " differs, after the view of turn %" PRId64 " at %d,%d: %s chose %s, "
           "and the program chooses %s.\n",
           rerun->matched + 1, chart->turn, chart->at.x, chart->at.y, rerun->name,
           buffer_text(&rerun->recorded), buffer_text(&rerun->chosen));
    sketch_print(chart, stdout);
}

static int report(struct rerun *rerun)
{
    if (rerun->verdict == SAME)
        printf("The program makes every move that %s made: %" PRId64 " in round %d.\n", rerun->name,
               rerun->matched, rerun->chart.round);
    else if (rerun->verdict == DIFFERENT)
        print_difference(rerun);
    else if (*rerun->why.message)
        complain(NULL, rerun->why.message);
    if (fflush(stdout) == 0)
        return rerun->verdict == SAME ? EXIT_SUCCESS : EXIT_FAILURE;
    perror("maze run: cannot write the verdict");
    return EXIT_FAILURE;
}

static void run_program(struct rerun *rerun, const struct program_plan *plan)
{
    static const struct remote_calls remote_calls = {on_message, on_state};
    static const struct program_calls program_calls = {on_request, complain, on_program_end};
    rerun->remote = remote_open(rerun->base, rerun->reel.server, &remote_calls, rerun, &rerun->why);
    if (rerun->remote)
        rerun->program = program_start(rerun->base, plan, &program_calls, rerun, &rerun->why);
    if (rerun->program) {
        json_t *request = reel_request(&rerun->reel, rerun->name);
        json_object_set_new(request, "views", json_true());
        remote_never_retry(rerun->remote);
        remote_send(rerun->remote, request);
        event_base_dispatch(rerun->base);
    }
    remote_quit(rerun->remote);
    program_free(rerun->program);
}

int rerun(const struct program_plan *plan, const char *replay, const struct identity *identity)
{
    struct rerun rerun = {.base = must(event_base_new()),
                          .messages = must(evbuffer_new()),
                          .requests = must(evbuffer_new())};
    rerun.pump = must(event_new(rerun.base, -1, 0, on_pump, &rerun));
    snprintf(rerun.name, sizeof rerun.name, "%s", identity->name);
    if (reel_open(&rerun.reel, replay, identity, &rerun.why))
        run_program(&rerun, plan);
    reel_close(&rerun.reel);
    int status = report(&rerun);

    json_decref(rerun.move_id);
    buffer_clear(&rerun.recorded);
    buffer_clear(&rerun.chosen);
    chart_forget(&rerun.chart);
    event_free(rerun.pump);
    evbuffer_free(rerun.messages);
    evbuffer_free(rerun.requests);
    event_base_free(rerun.base);
    return status;
}
