/* A session that has moved to another node. What is left of it here passes bytes both ways.
 *
 * Input stays here until its receipt has come, so the session can move on with none lost. Output
 * gets its receipt once the client has taken it, so the limits on a slow reader hold over there. */
#include "protocol/message.h"
#include "server/session/nodes/nodes.h"
#include "server/session/text/text.h"

#include <stdlib.h>

enum {
    RECEIPT_BYTES = 16 * 1024 /* fewer wait for some input to go with */
};

struct relay {
    struct channel channel;
    struct session *session;
    uint32_t sent;       /* of the session's input */
    uint32_t unanswered; /* bytes of output without a receipt */
    bool has_sent_end, is_hosts_player;
};

static struct relay *relay_of(struct channel *channel)
{
    return CONTAINER_OF(channel, struct relay, channel);
}

void relay_free(struct relay *relay)
{
    if (!relay)
        return;
    relay->session->routing->relay = NULL;
    channel_close(&relay->channel);
    free(relay);
}

static void on_flush(struct channel *channel)
{
    struct relay *relay = relay_of(channel);
    struct session *session = relay->session;
    if (session->is_over)
        return;
    uint32_t unread = session->output.length;
    uint32_t receipt = relay->unanswered > unread ? relay->unanswered - unread : 0;
    uint32_t count = session->input.length - relay->sent;
    channel_send(channel, count > 0 ? session->input.bytes + relay->sent : "", count, receipt);
    relay->sent += count;
    relay->unanswered -= receipt;
    if (session->receiver.has_hung_up && !relay->has_sent_end)
        channel_send_note(channel, json_pack("{sb}", "end", true));
    relay->has_sent_end = session->receiver.has_hung_up;
}

static void on_receipt(struct channel *channel, size_t count)
{
    struct relay *relay = relay_of(channel);
    if (relay->session->is_over || count > relay->sent)
        return;
    buffer_take(&relay->session->input, count);
    relay->sent -= (uint32_t)count;
    session_wake(relay->session);
}

static void on_bytes(struct channel *channel, const char *bytes, size_t count)
{
    struct relay *relay = relay_of(channel);
    relay->unanswered += (uint32_t)count;
    if (!relay->session->is_over)
        session_send_raw(relay->session, bytes, count);
}

static void on_closed(struct channel *channel)
{
    struct session *session = relay_of(channel)->session;
    relay_free(relay_of(channel));
    session_shut_down(session, NODE_IS_AWAY);
}

static void come_back(struct relay *relay, json_t *luggage)
{
    struct session *session = relay->session;
    relay_free(relay);
    if (session->is_over)
        return;
    luggage_unpack(session, luggage);
    session->is_starved = false;
    if (json_object_get(luggage, "ticket"))
        travel_on(session, json_incref(luggage));
    else
        routing_take_up(session, field_text(luggage, "request"));
}

static void on_note(struct channel *channel, json_t *note)
{
    struct relay *relay = relay_of(channel);
    struct session *session = relay->session;
    if (json_object_get(note, "luggage")) {
        come_back(relay, json_object_get(note, "luggage"));
    } else if (json_object_get(note, "keys")) {
        session->calls->want_keys(session->transport, field_is_true(note, "keys"));
        if (session->text)
            text_follow_keys(session->text, field_is_true(note, "keys"));
    } else if (json_object_get(note, "hosts_player")) {
        relay->is_hosts_player = field_is_true(note, "hosts_player");
        if (field_is_true(note, "json"))
            session_expect_json(session);
    } else if (json_object_get(note, "over")) {
        relay_free(relay);
        session->is_over = true;
        session_wake(session);
    }
}

void relay_start(struct session *session, const struct node *node, json_t *luggage)
{
    static const struct channel_calls calls = {.take_bytes = on_bytes,
                                               .take_receipt = on_receipt,
                                               .take_note = on_note,
                                               .flush = on_flush,
                                               .closed = on_closed};
    struct relay *relay = routing_of(session)->relay = allocate(sizeof *relay);
    relay->session = session;
    /* So it answers nothing itself. It keeps a bare text mode, to say goodbye in. */
    session->awaits_reply = true;
    luggage_unpack(session, luggage);
    channel_open(&relay->channel, node->trunk, &calls, luggage);
    channel_wake(&relay->channel);
}

void relay_wake(struct relay *relay)
{
    channel_wake(&relay->channel);
}

void relay_note_reading(struct relay *relay)
{
    if (relay->unanswered > RECEIPT_BYTES)
        channel_wake(&relay->channel);
}

void relay_tell(struct relay *relay, json_t *note)
{
    on_flush(&relay->channel);
    channel_send_note(&relay->channel, note);
}

bool relay_is_hosts_player(const struct relay *relay)
{
    return relay->is_hosts_player;
}
