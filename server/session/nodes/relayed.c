/* The transport of a session whose client is on another node: a channel in place of a socket. */
#include "protocol/message.h"
#include "server/session/admin/admin.h"
#include "server/session/nodes/nodes.h"

#include <stdlib.h>

#define SILENCE_CHECK MINUTE

struct relayed {
    struct channel channel;
    struct session *session;
    struct timer turn, silence_timer;
    uint32_t received;   /* bytes of input without a receipt */
    uint32_t unanswered; /* bytes of output likewise */
    bool is_errand, is_on_errand;
    bool told_json, told_hosts_player;
    char address[ADDRESS_SIZE];
};

static struct relayed *relayed_of(struct channel *channel)
{
    return CONTAINER_OF(channel, struct relayed, channel);
}

static struct timers *timers_of(const struct relayed *relayed)
{
    return relayed->session->service->lobby->timers;
}

bool relayed_is_errand(const struct relayed *relayed)
{
    return relayed && relayed->is_errand;
}

static void relayed_free(struct relayed *relayed)
{
    timer_cancel(timers_of(relayed), &relayed->turn);
    timer_cancel(timers_of(relayed), &relayed->silence_timer);
    channel_close(&relayed->channel);
    relayed->session->service->relayed_sessions--;
    session_free(relayed->session, false);
    free(relayed);
}

static void on_closed(struct channel *channel)
{
    relayed_free(relayed_of(channel));
}

static void on_turn(struct timer *timer)
{
    struct relayed *relayed = CONTAINER_OF(timer, struct relayed, turn);
    session_work(relayed->session);
    channel_wake(&relayed->channel);
}

/* As for a connection: light work at once, and the rest in its address's turn. */
static void work(struct relayed *relayed)
{
    struct session *session = relayed->session;
    if (timer_is_set(&relayed->turn) || !session_has_work(session))
        return;
    session_work_lightly(session);
    if (session_has_work(session))
        timer_set(timers_of(relayed), &relayed->turn, timers_of(relayed)->now, on_turn);
}

static void send_output(struct relayed *relayed, bool is_urgent)
{
    struct session *session = relayed->session;
    struct buffer *output = session_output(session);
    uint32_t count = is_urgent || relayed->unanswered < OUTPUT_BACKLOG ? output->length : 0;
    /* A session that is over has dropped its input. */
    uint32_t receipt = session->is_over ? 0 : relayed->received - session->input.length;
    channel_send(&relayed->channel, count > 0 ? output->bytes : "", count, receipt);
    relayed->received -= receipt;
    relayed->unanswered += relayed->is_errand ? 0 : count;
    if (count > 0)
        buffer_take(output, count);
}

static void tell_state(struct relayed *relayed)
{
    const struct session *session = relayed->session;
    bool is_hosts_player = session_is_hosts_player(session);
    if (is_hosts_player == relayed->told_hosts_player && session->speaks_json == relayed->told_json)
        return;
    relayed->told_hosts_player = is_hosts_player;
    relayed->told_json = session->speaks_json;
    channel_send_note(&relayed->channel, json_pack("{sb sb}", "hosts_player", is_hosts_player,
                                                   "json", session->speaks_json));
}

static void end_errand(struct relayed *relayed)
{
    bool has_more = transfer_has_download(relayed->session) || relayed->session->routing->errand;
    relayed->is_on_errand = false;
    channel_send_note(&relayed->channel, json_pack("{sb sb}", "done", true, "more", has_more));
}

static void on_flush(struct channel *channel)
{
    struct relayed *relayed = relayed_of(channel);
    struct session *session = relayed->session;
    if (!session->is_over)
        work(relayed);
    send_output(relayed, session->is_over);
    if (session->is_over) {
        channel_send_note(channel, json_pack("{sb}", "over", true));
        relayed_free(relayed);
    } else if (relayed->is_errand) {
        if (relayed->is_on_errand && !session->awaits_reply)
            end_errand(relayed);
    } else {
        tell_state(relayed);
        /* Sending may have made room for more. */
        if (session_has_work(session) && !timer_is_set(&relayed->turn))
            channel_wake(channel);
    }
}

static void on_bytes(struct channel *channel, const char *bytes, size_t count)
{
    struct relayed *relayed = relayed_of(channel);
    if (relayed->is_errand) {
        buffer_add(admin_upload_of(relayed->session), bytes, count);
        return;
    }
    relayed->received += (uint32_t)count;
    session_receive(relayed->session, bytes, count);
    channel_wake(channel);
}

static void on_receipt(struct channel *channel, size_t count)
{
    struct relayed *relayed = relayed_of(channel);
    relayed->unanswered -= count < relayed->unanswered ? (uint32_t)count : relayed->unanswered;
    channel_wake(channel);
}

static void on_note(struct channel *channel, json_t *note)
{
    struct relayed *relayed = relayed_of(channel);
    struct session *session = relayed->session;
    if (json_object_get(note, "request")) {
        relayed->is_on_errand = true;
        routing_take_up(session, field_text(note, "request"));
    } else if (json_object_get(note, "columns")) {
        session_resize(session, field_int(note, "columns"), field_int(note, "rows"));
    } else if (json_object_get(note, "interrupt")) {
        session_interrupt(session);
    } else if (json_object_get(note, "end")) {
        session_end_input(session);
    }
    channel_wake(channel);
}

static void on_wake(void *transport)
{
    channel_wake(&((struct relayed *)transport)->channel);
}

static void on_want_keys(void *transport, bool on)
{
    struct relayed *relayed = transport;
    channel_send_note(&relayed->channel, json_pack("{sb}", "keys", on));
}

static void on_silence_check(struct timer *timer)
{
    struct relayed *relayed = CONTAINER_OF(timer, struct relayed, silence_timer);
    session_check_silence(relayed->session, false);
    timer_set(timers_of(relayed), timer, timers_of(relayed)->now + SILENCE_CHECK, on_silence_check);
}

struct channel *relayed_accept(struct service *service, json_t *luggage)
{
    static const struct transport_calls transport = {.wake = on_wake, .want_keys = on_want_keys};
    static const struct channel_calls calls = {.take_bytes = on_bytes,
                                               .take_receipt = on_receipt,
                                               .take_note = on_note,
                                               .flush = on_flush,
                                               .closed = on_closed};
    struct relayed *relayed = allocate(sizeof *relayed);
    COPY_TEXT(relayed->address, luggage, "address");
    relayed->channel.calls = &calls;
    relayed->is_errand = field_is_true(luggage, "errand");
    relayed->turn = (struct timer){.can_wait = true, .owner = job_owner_at(relayed->address)};
    struct session *session = relayed->session =
        session_new(service, &transport, relayed, relayed->address);
    buffer_clear(&session->output); /* it has had its hello */
    service->relayed_sessions++;
    routing_of(session)->relayed = relayed;
    luggage_unpack(session, luggage);
    relayed->told_json = session->speaks_json;
    if (json_object_get(luggage, "ticket"))
        travel_on(session, json_incref(luggage));
    else if (!relayed->is_errand)
        routing_take_up(session, field_text(luggage, "request"));
    on_silence_check(&relayed->silence_timer);
    return &relayed->channel;
}

void relayed_send_back(struct relayed *relayed, json_t *luggage)
{
    send_output(relayed, true);
    channel_send_note(&relayed->channel, json_pack("{so}", "luggage", luggage));
    relayed_free(relayed);
}
