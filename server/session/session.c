/* The way in: from received bytes to requests, in order and one at a time. */
#include "server/session/session.h"

#include "protocol/lines.h"
#include "protocol/walk.h"
#include "server/room/room.h"
#include "server/room/seat.h"
#include "server/session/deferred_reply.h"
#include "server/session/nodes/nodes.h"
#include "server/session/text/text.h"
#include "server/watch/replay_viewer.h"
#include "server/watch/watcher.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LOBBY_SILENCE (15 * MINUTE)
#define CROWDED_SILENCE (15 * SECOND)
#define PLAYING_SILENCE (30 * MINUTE)

/* A turn's work, in units of one plain move. */
enum {
    WORK_BUDGET = 64,
    COST_OF_MOVE = 1,
    COST_OF_OTHER = 16,
    COST_OF_HEAVY = WORK_BUDGET,
    LIGHT_LINE_BYTES = 256,
    BYTES_PER_UNIT = 256, /* of output: a short request can ask for a map, or a long list */
};

enum {
    NOT_NOW = -1
};

enum {
    TLS_HANDSHAKE = 0x16
};

static moment now_of(const struct session *session)
{
    return session->service->lobby->timers->now;
}

struct session *session_new(struct service *service, const struct transport_calls *calls,
                            void *transport, const char *address)
{
    struct session *session = allocate(sizeof *session);
    session->receiver = (struct receiver){
        .calls = &session_receiver_calls, .address = address, .serial = ++service->last_serial};
    session->service = service;
    list_append(&service->open_sessions, &session->in_service);
    session->calls = calls;
    session->transport = transport;
    session->quiet_since = now_of(session);
    session->is_starved = true;
    deliver(&session->receiver, &(struct wire_event){.type = EVENT_HELLO});
    return session;
}

static void step_away(struct session *session, bool has_read_all)
{
    session_cut_map(session);
    if (session->receiver.seat)
        seat_drop(session->receiver.seat, has_read_all);
    receiver_stop_watching(&session->receiver);
}

/* The reply may come after the request is gone. */
static void keep_id(struct session *session, struct request_id id)
{
    if (session->id.kind == ID_TEXT)
        free((char *)session->id.text);
    if (id.kind == ID_TEXT)
        id.text = memcpy(allocate(id.length), id.text, id.length);
    session->id = id;
}

void session_free(struct session *session, bool has_read_all)
{
    step_away(session, has_read_all);
    list_remove(&session->service->open_sessions, &session->in_service);
    if (session->deferred_reply)
        session->deferred_reply->session = NULL;
    session_cancel_penalty(session);
    routing_free(session);
    keep_id(session, (struct request_id){0});
    transfer_free(session->transfer);
    text_free(session->text);
    buffer_clear(&session->input);
    buffer_clear(&session->output);
    free(session);
}

static bool is_blocked(const struct session *session)
{
    const struct seat *seat = session->receiver.seat;
    return session->awaits_reply || session->output.length > OUTPUT_BACKLOG ||
           (seat && seat_awaits_result(seat));
}

void session_set_address(struct session *session, const char *address)
{
    session->receiver.address = address;
}

void session_expect_json(struct session *session)
{
    session->speaks_json = true;
}

size_t session_wanted_bytes(const struct session *session)
{
    if (session->receiver.has_hung_up || session->input.length >= INPUT_LIMIT ||
        session->output.length > OUTPUT_BACKLOG)
        return 0;
    return INPUT_LIMIT - session->input.length;
}

static bool begins_with(const char *bytes, size_t count, const char *mark, size_t length)
{
    return count >= length && memcmp(bytes, mark, length) == 0;
}

/* Playing on would hide from the host that everybody has the proxy's address. */
static bool is_proxy_header(const char *bytes, size_t count)
{
    return begins_with(bytes, count, PROXY_TEXT_MARK, sizeof PROXY_TEXT_MARK - 1) ||
           begins_with(bytes, count, PROXY_BINARY_MARK, sizeof PROXY_BINARY_MARK - 1);
}

void session_receive(struct session *session, const char *bytes, size_t count)
{
    if (session->is_over || count == 0)
        return;
    if (session_relay(session)) {
        buffer_add(&session->input, bytes, count);
        relay_wake(session_relay(session));
        return;
    }
    bool is_first = !session->speaks_json && !session->text && session->input.length == 0;
    if (is_first && bytes[0] == TLS_HANDSHAKE) {
        session_close(session, "tls", "This port speaks plain lines, not TLS.");
        return;
    }
    if (is_first && is_proxy_header(bytes, count)) {
        log_line(session->service->lobby->log,
                 "%s sent a PROXY header, and is not given with --trusted-proxy",
                 session->receiver.address);
        session_close(session, "proxy",
                      "This server does not trust your address to pass on another. Its host can "
                      "with --trusted-proxy.");
        return;
    }
    buffer_add(&session->input, bytes, count);
    session->is_starved = false;
}

void session_end_input(struct session *session)
{
    session->receiver.has_hung_up = true;
    session->is_starved = false;
    if (session_relay(session))
        relay_wake(session_relay(session));
}

/* A web page can make a browser post a well-formed request here, but not without these first. */
static bool is_http(const struct line *line)
{
    if (line->length >= 5 && strncasecmp(line->text, "host:", 5) == 0)
        return true;
    const char *version = memrchr(line->text, ' ', line->length);
    const char *target = memchr(line->text, ' ', line->length);
    bool is_chat = line->length >= 4 && strncasecmp(line->text, "say ", 4) == 0;
    return version != target && !is_chat && line->text + line->length - version >= 7 &&
           memcmp(version, " HTTP/", 6) == 0 && isdigit((unsigned char)version[6]);
}

/* In lockstep a move may be the last of its turn, and so bring on the work of all. */
static bool sets_pace_of_guests_room(const struct session *session)
{
    const struct room *room = session->receiver.seat ? seat_room(session->receiver.seat) : NULL;
    return room && !room_is_hosts(room) && room_rules(room)->clock == CLOCK_LOCKSTEP;
}

/* Whether it takes a few microseconds, whatever the state of the server. */
static bool is_light(const struct session *session, const struct request *request)
{
    if (request_is_action(request->type))
        return !sets_pace_of_guests_room(session);
    return request->type == REQUEST_PING || request->type == REQUEST_MARK;
}

/* Plays the moves that came behind one that has just been answered with so many bytes, and adds
 * them to its line. Returns how many. */
static int walk_on(struct session *session, struct line *line, size_t reply_bytes, int budget)
{
    struct walk walk;
    walk_read(session->input.bytes, session->input.length, line->used,
              budget / (COST_OF_MOVE + (int)(reply_bytes / BYTES_PER_UNIT)) - 1, &walk);
    if (walk.count == 0)
        return 0;
    buffer_reserve(&session->output, (size_t)(walk.count + 2) * (reply_bytes + 8));
    int played = seat_walk(session->receiver.seat, &walk);
    line->used = walk.ends[played - 1];
    return played;
}

static bool can_walk_on(const struct session *session, const struct request *move)
{
    const struct seat *seat = session->receiver.seat;
    return move->id.kind == ID_NONE && seat && seat_can_walk(seat, move->round) &&
           !session->is_over && !is_blocked(session);
}

/* These return what it cost. They leave a request alone, and return NOT_NOW, if it is heavy and
 * only light work is wanted. */
static int answer_json(struct session *session, struct line *line, int budget)
{
    if (session->works_lightly && line->length > LIGHT_LINE_BYTES)
        return NOT_NOW;
    struct request request;
    struct error error;
    bool is_valid = request_parse(line->text, line->length, &request, &error);
    int cost = !is_valid || !is_light(session, &request) ? COST_OF_HEAVY
               : request.document                        ? COST_OF_OTHER
                                                         : COST_OF_MOVE;
    if (session->works_lightly && cost == COST_OF_HEAVY) {
        request_release(&request);
        return NOT_NOW;
    }
    if (is_valid && request_is_action(request.type) && line->used <= session->late_bytes)
        is_valid = fail(&error, ERROR_NO_ROUND, "That move came after your round had ended.");
    keep_id(session, request.id);
    size_t before = session->output.length;
    if (is_valid)
        session_execute(session, &request);
    else
        session_fail(session, &error);
    if (is_valid && cost == COST_OF_MOVE && line->used < session->input.length &&
        can_walk_on(session, &request))
        cost += COST_OF_MOVE * walk_on(session, line, session->output.length - before, budget);
    request_release(&request);
    return cost;
}

void session_execute_line(struct session *session, const char *line)
{
    struct request request;
    struct error error;
    bool is_valid = request_decode(line, strlen(line), &request, &error);
    keep_id(session, request.id);
    if (!is_valid)
        session_fail(session, &error);
    else if (session->text)
        text_execute(session->text, &request);
    else
        session_execute(session, &request);
    request_release(&request);
}

static int answer_line(struct session *session, struct line *line, int budget)
{
    session->quiet_since = now_of(session);
    if (line->text[0] != '{' && is_http(line)) {
        session_close(session, "http", "This is the game's port. It does not serve web pages.");
        return COST_OF_OTHER;
    }
    if (line->text[0] == '{' && !session->speaks_json) {
        text_free(session->text);
        session->text = NULL;
        session->speaks_json = true;
    }
    if (session->speaks_json)
        return answer_json(session, line, budget);
    if (!session->text)
        session->text = text_new(session);
    text_read_line(session->text, line->text, line->length);
    return COST_OF_OTHER;
}

static void consume(struct session *session, size_t count)
{
    buffer_take(&session->input, count);
    session->late_bytes = count < session->late_bytes ? (uint16_t)(session->late_bytes - count) : 0;
}

/* A replay is part of the answer to its request, so the end of input waits for it. */
static bool is_done_for(const struct session *session)
{
    const struct replay_viewer *viewer = session->receiver.viewer;
    return session->receiver.has_hung_up && !(viewer && replay_viewer_is_running(viewer));
}

static void starve(struct session *session)
{
    session->is_starved = true;
    if (is_done_for(session)) {
        step_away(session, true);
        session->is_over = true;
    }
}

static int answer_next_line(struct session *session, int budget)
{
    struct line line;
    enum line_status status = line_split(session->input.bytes, session->input.length,
                                         session->receiver.has_hung_up, &line);
    int cost = status == LINE_FOUND ? answer_line(session, &line, budget) : 0;
    if (cost == NOT_NOW)
        return NOT_NOW;
    consume(session, line.used);
    if (session->input.length == 0)
        session->is_starved = session->speaks_json;
    if (status == LINE_INCOMPLETE)
        starve(session);
    if (status == LINE_TOO_LONG) {
        struct error error;
        fail(&error, ERROR_LINE_TOO_LONG, "A line may be at most %d bytes long.",
             REQUEST_MAX_BYTES);
        session_refuse(session, &error);
    }
    return cost;
}

/* Text mode has input that is not lines: a run still under way, and single keys. */
static int answer_next(struct session *session, int budget)
{
    if (session->speaks_json)
        return answer_next_line(session, budget);
    if (session->works_lightly)
        return NOT_NOW;
    if (session->text && text_continue(session->text))
        return COST_OF_MOVE;
    if (!text_takes_key(session->text, &session->input))
        return answer_next_line(session, budget);

    if (!session->text)
        session->text = text_new(session);
    session->quiet_since = now_of(session);
    size_t used = text_read_key(session->text, session->input.bytes, session->input.length);
    consume(session, used);
    if (used == 0 && text_takes_key(session->text, &session->input))
        starve(session);
    return COST_OF_OTHER;
}

bool session_has_work(const struct session *session)
{
    if (session->is_over)
        return session->receiver.seat || session_is_watching(session);
    if (session->stream)
        return session->output.length < PART_MAX_BYTES;
    return (!session->is_starved || is_done_for(session)) && !is_blocked(session);
}

static int continue_map(struct session *session)
{
    if (session->works_lightly)
        return NOT_NOW;
    session_continue_map(session);
    return session->stream ? COST_OF_HEAVY : 0;
}

void session_work(struct session *session)
{
    for (int budget = WORK_BUDGET; budget > 0 && session_has_work(session);) {
        size_t before = session->output.length;
        if (session->is_over) {
            /* It was ended from inside a room, where the seat could not be touched. */
            step_away(session, false);
        } else {
            int cost = session->stream ? continue_map(session) : answer_next(session, budget);
            if (cost == NOT_NOW)
                break;
            budget -= cost;
        }
        budget -= (int)((session->output.length - before) / BYTES_PER_UNIT);
    }
    if (session->is_over)
        buffer_clear(&session->input);
}

void session_work_lightly(struct session *session)
{
    session->works_lightly = true;
    session_work(session);
    session->works_lightly = false;
}

bool session_is_hosts_player(const struct session *session)
{
    if (session_relay(session))
        return relay_is_hosts_player(session_relay(session));
    return session->receiver.seat && room_is_hosts(seat_room(session->receiver.seat));
}

struct buffer *session_output(struct session *session)
{
    if (session_relay(session))
        relay_note_reading(session_relay(session));
    else if (session->text)
        text_flush(session->text);
    return &session->output;
}

bool session_is_over(const struct session *session)
{
    return session->is_over;
}

void session_check_silence(struct session *session, bool is_crowded)
{
    const struct seat *seat = session->receiver.seat;
    const struct replay_viewer *viewer = session->receiver.viewer;
    if (session->deferred_reply || session_relay(session) ||
        (viewer && replay_viewer_is_running(viewer)))
        session->quiet_since = now_of(session);
    moment silence = now_of(session) - session->quiet_since;
    bool is_in_lobby = !seat && !session->receiver.watcher; /* a paused replay counts too */
    struct error error;
    if (is_in_lobby && silence >= LOBBY_SILENCE)
        fail(&error, ERROR_TIMEOUT, "You sent nothing for %d minutes, and had not joined.",
             (int)(LOBBY_SILENCE / MINUTE));
    else if (is_in_lobby && is_crowded && silence >= CROWDED_SILENCE)
        fail(&error, ERROR_TIMEOUT, "The server is nearly full, so join within %d seconds.",
             (int)(CROWDED_SILENCE / SECOND));
    else if (seat && seat_is_playing(seat) && session->owes_move && silence >= PLAYING_SILENCE)
        fail(&error, ERROR_TIMEOUT, "You did not move for %d minutes.",
             (int)(PLAYING_SILENCE / MINUTE));
    else
        return;
    session_refuse(session, &error);
}

bool session_speaks_json(const struct session *session)
{
    return session->speaks_json;
}

bool session_is_inside_json(const struct session *session)
{
    bool is_json = false;
    for (size_t i = session->input.length; i > 0; i--) {
        char byte = session->input.bytes[i - 1];
        if (byte == '\n' || byte == '\r')
            break;
        if (byte != ' ' && byte != '\t')
            is_json = byte == '{';
    }
    return is_json;
}

void session_resize(struct session *session, int columns, int rows)
{
    session->columns = (uint16_t)columns;
    session->rows = (uint16_t)rows;
    if (session_relay(session))
        relay_tell(session_relay(session), json_pack("{si si}", "columns", columns, "rows", rows));
    else if (session->text)
        text_resized(session->text);
}

void session_interrupt(struct session *session)
{
    if (session_relay(session))
        relay_tell(session_relay(session), json_pack("{sb}", "interrupt", true));
    else if (session->text && !session->is_over)
        text_interrupt(session->text);
}

void session_erase(struct session *session, bool whole_line)
{
    if (!session->speaks_json && !session_is_inside_json(session))
        session_receive(session, &(char){whole_line ? ERASE_LINE : ERASE_CHARACTER}, 1);
}
