#include "client/admin/asker.h"

#include "base/memory.h"
#include "client/lib/remote.h"
#include "protocol/lines.h"

#include <event2/event.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define ID_ASKED "asked"

struct asker {
    struct event_base *base;
    struct remote *remote;
    struct event *stops[2];
    json_t *replies; /* yet to be received, the oldest first */
    bool is_greeted, is_over;
    struct error end;
};

static void end(struct asker *asker, const char *why)
{
    asker->is_over = true;
    fail(&asker->end, ERROR_UNAVAILABLE, "%s", why);
}

static void on_message(void *context, const struct message *message)
{
    struct asker *asker = context;
    if (strcmp(field_text(message->json, "id"), ID_ASKED) == 0)
        json_array_append(asker->replies, (json_t *)message->json);
}

static void on_state(void *context, enum remote_state state, const char *why)
{
    struct asker *asker = context;
    if (state == REMOTE_ONLINE)
        asker->is_greeted = true;
    else
        end(asker, why);
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)number;
    (void)what;
    end(context, "Interrupted.");
}

struct asker *asker_open(const char *server, struct error *error)
{
    static const struct remote_calls calls = {on_message, on_state};
    struct asker *asker = allocate(sizeof *asker);
    asker->base = must(event_base_new());
    asker->replies = must(json_array());
    asker->stops[0] = must(evsignal_new(asker->base, SIGINT, on_signal, asker));
    asker->stops[1] = must(evsignal_new(asker->base, SIGTERM, on_signal, asker));
    asker->remote = remote_open(asker->base, server, &calls, asker, &asker->end);
    /* Nobody could tell whether a request that was cut off has been carried out. */
    if (asker->remote)
        remote_never_retry(asker->remote);
    while (asker->remote && !asker->is_greeted && !asker->is_over)
        event_base_loop(asker->base, EVLOOP_ONCE);
    if (asker->is_greeted)
        return asker;
    *error = asker->end;
    asker_close(asker);
    return NULL;
}

void asker_close(struct asker *asker)
{
    if (!asker)
        return;
    remote_free(asker->remote);
    for (size_t i = 0; i < COUNT_OF(asker->stops); i++)
        event_free(asker->stops[i]);
    event_base_free(asker->base);
    json_decref(asker->replies);
    free(asker);
}

const struct dialled *asker_address(const struct asker *asker)
{
    return remote_address(asker->remote);
}

void asker_catch_signals(struct asker *asker, bool on)
{
    for (size_t i = 0; i < COUNT_OF(asker->stops); i++) {
        if (on)
            evsignal_add(asker->stops[i], NULL);
        else
            evsignal_del(asker->stops[i]);
    }
}

json_t *with_text(json_t *request, const char *field, const char *text)
{
    if (text)
        json_object_set_new(request, field, json_string_nocheck(text));
    return request;
}

bool asker_send(struct asker *asker, json_t *request, struct error *error)
{
    char *line = json_dumps(with_text(request, "id", ID_ASKED), JSON_COMPACT);
    json_decref(request);
    if (!line)
        return fail(error, ERROR_BAD_JSON, "Only text in UTF-8 can be sent.");
    size_t length = strlen(line);
    if (length <= REQUEST_MAX_BYTES)
        remote_send_line(asker->remote, line, length);
    free(line);
    return length <= REQUEST_MAX_BYTES ||
           fail(error, ERROR_LINE_TOO_LONG, "That is too long: a request has at most %d bytes.",
                REQUEST_MAX_BYTES);
}

static enum error_code code_named(const char *name)
{
    for (enum error_code code = 0; code < ERROR_COUNT; code++)
        if (strcmp(name, error_code_name(code)) == 0)
            return code;
    return ERROR_UNAVAILABLE;
}

static void read_refusal(const json_t *reply, struct error *error)
{
    const char *cause = field_text(reply, "cause");
    if (*cause)
        fail_for_maze(error, field_int(reply, "line"), field_int(reply, "column"), cause);
    else
        fail(error, code_named(field_text(reply, "code")), "%s", field_text(reply, "message"));
}

json_t *asker_receive(struct asker *asker, struct error *error)
{
    while (json_array_size(asker->replies) == 0 && !asker->is_over)
        event_base_loop(asker->base, EVLOOP_ONCE);
    json_t *reply = json_incref(json_array_get(asker->replies, 0));
    if (!reply) {
        *error = asker->end;
        return NULL;
    }
    json_array_remove(asker->replies, 0);
    json_object_del(reply, "id");
    if (event_type_find(field_text(reply, "type")) != EVENT_ERROR)
        return reply;
    read_refusal(reply, error);
    json_decref(reply);
    return NULL;
}

json_t *asker_ask(struct asker *asker, json_t *request, struct error *error)
{
    return asker_send(asker, request, error) ? asker_receive(asker, error) : NULL;
}
