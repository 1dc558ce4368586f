/* The way out: from events to bytes, in order, and within the limit on unsent output. */
#include "engine/events/map_parts.h"
#include "server/room/hall.h"
#include "server/room/seat.h"
#include "server/session/nodes/nodes.h"
#include "server/session/text/text.h"
#include "server/watch/watcher.h"

#include <stdlib.h>
#include <string.h>

#define PENALTY_TIME (250 * MILLISECOND)

/* An error that is held back, and all requests behind it with it. */
struct penalty {
    struct timer timer;
    struct session *session;
    struct error error;
    page_answer *answer; /* if set, in place of the error */
    int offset;
};

static struct session *session_of(const struct receiver *receiver)
{
    return CONTAINER_OF(receiver, struct session, receiver);
}

static size_t unsent(const struct session *session)
{
    return session->output.length + (session->stream ? session->stream->held.length : 0);
}

static void write_event(struct session *session, const struct wire_event *event)
{
    if (session->text)
        text_show(session->text, event);
    else
        event_write(event, event->is_reply ? &session->id : NULL, session_outlet(session));
    session_wake(session);
}

void session_continue_map(struct session *session)
{
    struct map_stream *stream = session->stream;
    char tiles[PART_MAX_BYTES];
    struct map_event part = map_next_part(stream->sight, &stream->rest, tiles);
    session->stream = NULL; /* so that the part itself is not held back */
    write_event(session,
                &(struct wire_event){.type = EVENT_MAP, .is_reply = stream->is_reply, .map = part});
    if (part.more) {
        session->stream = stream;
        return;
    }
    buffer_add(&session->output, stream->held.bytes, stream->held.length);
    buffer_clear(&stream->held);
    session->awaits_reply &= !stream->is_reply;
    free(stream);
}

void session_cut_map(struct session *session)
{
    if (!session->stream)
        return;
    session->stream->rest.height = 0;
    session_continue_map(session);
}

void session_send_map(struct session *session, struct sight sight, struct rect region,
                      bool is_reply)
{
    session_cut_map(session);
    session->stream = allocate(sizeof *session->stream);
    *session->stream = (struct map_stream){
        .sight = sight, .rest = sight_bounds(sight, region), .is_reply = is_reply};
    session_continue_map(session);
}

void session_send_raw(struct session *session, const char *bytes, size_t count)
{
    buffer_add(&session->output, bytes, count);
    session_wake(session);
}

const char *drop_name(enum drop drop)
{
    static const char *const names[DROP_COUNT] = {[DROP_LINE_TOO_LONG] = "line_too_long",
                                                  [DROP_SERVER_FULL] = "server_full",
                                                  [DROP_TOO_SLOW] = "too_slow",
                                                  [DROP_TIMEOUT] = "timeout",
                                                  [DROP_HTTP] = "http",
                                                  [DROP_TLS] = "tls",
                                                  [DROP_TELNET] = "telnet",
                                                  [DROP_KICKED] = "kicked",
                                                  [DROP_HTTP_LIMIT] = "http_limit",
                                                  [DROP_PROXY] = "proxy",
                                                  [DROP_HANDSHAKE] = "handshake",
                                                  [DROP_HANDSHAKE_LIMIT] = "handshake_limit",
                                                  [DROP_BANNED] = "banned"};
    return names[drop];
}

static void say_bye(struct session *session, const struct wire_event *bye)
{
    for (enum drop drop = 0; drop < DROP_COUNT; drop++)
        session->service->drops[drop] += strcmp(bye->bye.reason, drop_name(drop)) == 0;
    session_cut_map(session);
    write_event(session, bye);
    session->is_over = true;
}

void session_close(struct session *session, const char *reason, const char *message)
{
    if (!session->is_over)
        say_bye(session, &(struct wire_event){.type = EVENT_BYE, .bye = {reason, message}});
}

void session_shut_down(struct session *session, struct bye_event bye)
{
    /* A match that is stored goes on when the server starts again. */
    const struct seat *seat = session->receiver.seat;
    bye.come_back |= seat && strcmp(bye.reason, "shutdown") == 0 &&
                     room_match(room_hall(seat_room(seat)))->kind->outlasts_restart &&
                     storage_state(session_storage(session)) != STORAGE_OFF;
    if (!session->is_over)
        say_bye(session, &(struct wire_event){.type = EVENT_BYE, .bye = bye});
}

void session_refuse(struct session *session, const struct error *error)
{
    if (session->is_over)
        return;
    const char *code = error_code_name(error->code);
    log_line(session->service->lobby->log, "closed a connection from %s: %s",
             session->receiver.address, code);
    session_cut_map(session);
    write_event(session, &(struct wire_event){.type = EVENT_ERROR, .error = error});
    session_close(session, code, "The connection is closed.");
}

static void note_event(struct session *session, const struct wire_event *event)
{
    moment now = session->service->lobby->timers->now;
    if (event->type == EVENT_VIEW && !session->owes_move) {
        session->owes_move = true;
        session->quiet_since = now;
    } else if (event->type == EVENT_WAITING) {
        session->owes_move = false;
    } else if (event->type == EVENT_FINISH) {
        session->finished_at = now;
        if (event->is_reply)
            session->late_bytes = (uint16_t)int_min((int)session->input.length, UINT16_MAX);
    } else if (event->type == EVENT_ROUND) {
        /* Silence carries over from round to round, but the wait between them is no part of it. */
        session->quiet_since += now - moment_later(session->finished_at, session->quiet_since);
        session_cut_map(session);
    }
    session->awaits_reply &= !event->is_reply;
}

static void on_event(struct receiver *receiver, const struct wire_event *event)
{
    struct session *session = session_of(receiver);
    if (session->is_over ||
        (event->type == EVENT_NOTICE && event->notice_kind == NOTICE_FOR_PEOPLE && !session->text))
        return;
    if (event->type == EVENT_BYE) {
        say_bye(session, event);
        return;
    }
    note_event(session, event);
    write_event(session, event);
    if (unsent(session) > OUTPUT_LIMIT) {
        struct error error;
        fail(&error, ERROR_TOO_SLOW,
             "You fell more than %d KiB behind. Read what the server sends, and resume.",
             OUTPUT_LIMIT / 1024);
        session_refuse(session, &error);
    }
}

static void on_map(struct receiver *receiver, struct sight sight)
{
    struct session *session = session_of(receiver);
    /* Text mode draws from the sight whenever it needs to. */
    if (!session->is_over && !session->text)
        session_send_map(session, sight, (struct rect){0, 0, FAR_AWAY, FAR_AWAY}, false);
}

static void on_drop_map(struct receiver *receiver)
{
    session_cut_map(session_of(receiver));
}

static bool is_behind(const struct receiver *receiver)
{
    const struct session *session = session_of(receiver);
    return session->stream || session->output.length > OUTPUT_BACKLOG;
}

static void on_replay_stopped(struct receiver *receiver)
{
    session_wake(session_of(receiver));
}

const struct receiver_calls session_receiver_calls = {
    .deliver = on_event,
    .deliver_map = on_map,
    .drop_map = on_drop_map,
    .is_behind = is_behind,
    .stop_watching = receiver_stop_watching,
    .replay_stopped = on_replay_stopped,
    .can_travel = receiver_can_travel,
    .travel = receiver_travel,
};

void session_reply(struct session *session, struct wire_event event)
{
    event.is_reply = true;
    on_event(&session->receiver, &event);
}

void session_cancel_penalty(struct session *session)
{
    if (session->penalty)
        timer_cancel(session->service->lobby->timers, &session->penalty->timer);
    free(session->penalty);
    session->penalty = NULL;
}

static void on_penalty_over(struct timer *timer)
{
    struct penalty *penalty = CONTAINER_OF(timer, struct penalty, timer);
    if (penalty->answer)
        penalty->answer(penalty->session, penalty->offset);
    else
        session_reply(penalty->session,
                      (struct wire_event){.type = EVENT_ERROR, .error = &penalty->error});
    session_cancel_penalty(penalty->session);
}

static void start_penalty(struct session *session, struct penalty penalty)
{
    struct timers *timers = session->service->lobby->timers;
    session->penalty = allocate(sizeof *session->penalty);
    *session->penalty = penalty;
    session->penalty->session = session;
    timer_set(timers, &session->penalty->timer, timers->now + PENALTY_TIME, on_penalty_over);
}

void session_list_slowly(struct session *session, page_answer *answer, int offset)
{
    start_penalty(session, (struct penalty){.answer = answer, .offset = offset});
}

void session_fail(struct session *session, const struct error *error)
{
    if (session->receiver.seat)
        seat_note_error(session->receiver.seat, error);
    if (error->is_wrong_secret)
        start_penalty(session, (struct penalty){.error = *error});
    else
        session_reply(session, (struct wire_event){.type = EVENT_ERROR, .error = error});
}
