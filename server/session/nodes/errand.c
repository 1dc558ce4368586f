/* One request that is carried out on another node, by a session that is made for it there. */
#include "protocol/message.h"
#include "server/session/admin/admin.h"
#include "server/session/nodes/nodes.h"
#include "server/session/text/text.h"

#include <stdlib.h>
#include <string.h>

struct errand {
    struct channel channel;
    struct session *session;
    struct buffer reply;
    char *question; /* its line, if no harm comes of asking again; else NULL */
    bool is_awaited;
};

static struct errand *errand_of(struct channel *channel)
{
    return CONTAINER_OF(channel, struct errand, channel);
}

void errand_free(struct errand *errand)
{
    if (!errand)
        return;
    errand->session->routing->errand = NULL;
    channel_close(&errand->channel);
    buffer_clear(&errand->reply);
    free(errand->question);
    free(errand);
}

static void on_bytes(struct channel *channel, const char *bytes, size_t count)
{
    buffer_add(&errand_of(channel)->reply, bytes, count);
}

static void on_closed(struct channel *channel)
{
    struct session *session = errand_of(channel)->session;
    bool is_awaited = errand_of(channel)->is_awaited;
    bool is_repeated = is_awaited && errand_of(channel)->question && !session->is_over;
    if (is_repeated)
        routing_take_up(session, errand_of(channel)->question);
    errand_free(errand_of(channel));
    struct error error;
    fail(&error, ERROR_UNAVAILABLE,
         "The node that had this request has gone, and may or may not have carried it out.");
    if (is_awaited && !is_repeated)
        session_fail(session, &error);
}

static void on_note(struct channel *channel, json_t *note)
{
    struct errand *errand = errand_of(channel);
    struct session *session = errand->session;
    if (!field_is_true(note, "done"))
        return;
    if (session->text && !session->is_over)
        text_say_shown(session->text, buffer_text(&errand->reply));
    else if (!session->is_over)
        buffer_add(session_outlet(session), errand->reply.bytes, errand->reply.length);
    buffer_clear(&errand->reply);
    errand->is_awaited = session->awaits_reply = false;
    session_wake(session);
    if (!field_is_true(note, "more"))
        errand_free(errand);
}

static struct errand *errand_new(struct session *session, const struct node *node)
{
    static const struct channel_calls calls = {
        .take_bytes = on_bytes, .take_note = on_note, .closed = on_closed};
    struct routing *routing = routing_of(session);
    errand_free(routing->errand);
    struct errand *errand = routing->errand = allocate(sizeof *errand);
    errand->session = session;
    json_t *luggage = luggage_pack(session, NULL);
    json_object_set_new(luggage, "errand", json_true());
    /* Plain lines, which are shown here. */
    if (session->text)
        json_object_set_new(luggage, "text", json_object());
    channel_open(&errand->channel, node->trunk, &calls, luggage);
    return errand;
}

static bool only_asks(const struct request *request)
{
    if (request->type != REQUEST_ADMIN)
        return request->type != REQUEST_CREATE;
    return strcmp(request->operation, "contest_status") == 0 ||
           strcmp(request->operation, "cup_status") == 0;
}

void errand_send(struct session *session, const struct node *node, const struct request *request,
                 const char *line)
{
    struct errand *errand = node ? errand_new(session, node) : session->routing->errand;
    if (request->type == REQUEST_ADMIN && admin_switch(request, "uploaded", false)) {
        struct buffer upload = admin_take_upload(session);
        channel_send(&errand->channel, upload.bytes, upload.length, 0);
        buffer_clear(&upload);
    }
    if (node && only_asks(request))
        errand->question = must(strdup(line));
    errand->is_awaited = true;
    channel_send_note(&errand->channel, json_pack("{ss}", "request", line));
}
