/* The inside of a session, for the files of this folder alone. */
#ifndef SESSION_STATE_H
#define SESSION_STATE_H

#include "server/room/receiver.h"
#include "server/session/session.h"

/* Past this much unsent output, a session answers nothing more until its client has read. */
enum {
    OUTPUT_BACKLOG = 64 * 1024
};

/* A map on its way out, made part by part as the client reads. */
struct map_stream {
    struct sight sight;
    struct rect rest;
    bool is_reply;
    struct buffer held; /* what has to follow the last part */
};

/* The admin's files. */
struct transfer {
    struct buffer upload;
    FILE *download;
};

struct session {
    struct receiver receiver;
    struct link in_service;
    struct service *service;
    const struct transport_calls *calls;
    void *transport;

    struct buffer input, output;
    struct map_stream *stream;
    struct text *text; /* NULL unless in text mode */

    struct transfer *transfer; /* may be NULL */
    struct routing *routing;   /* NULL until it has had to do with another node */

    /* What the request in hand may be waiting for. */
    struct deferred_reply *deferred_reply;
    struct penalty *penalty;

    struct request_id id; /* of the request in hand; its text is our own copy */
    moment quiet_since, finished_at;
    /* Packed, since a server has very many sessions. */
    uint16_t late_bytes;    /* of input that was waiting behind a player's last move of a round */
    uint16_t columns, rows; /* of the terminal; 0 if unknown */
    uint8_t operation;      /* of an admin request, as admin_operation_at counts them */
    bool speaks_json : 1;
    bool awaits_reply : 1;
    bool is_starved : 1; /* the input holds no whole request */
    bool owes_move : 1;
    bool is_over : 1;
    bool works_lightly : 1; /* in the turn in hand */
};

static inline void session_wake(struct session *session)
{
    session->calls->wake(session->transport);
}

static inline struct storage *session_storage(const struct session *session)
{
    return session->service->lobby->storage;
}

static inline bool session_is_watching(const struct session *session)
{
    return session->receiver.watcher || session->receiver.viewer;
}

/* Where the next event is written. */
static inline struct buffer *session_outlet(struct session *session)
{
    return session->stream ? &session->stream->held : &session->output;
}

/* session.c: executes a request that has been held back, as a line of JSON. */
void session_execute_line(struct session *session, const char *line);

/* outbox.c */
extern const struct receiver_calls session_receiver_calls;
void session_reply(struct session *session, struct wire_event event);
void session_fail(struct session *session, const struct error *error);
/* For a list that a wrong code added nothing to: it comes as late as a refusal would. */
typedef void page_answer(struct session *session, int offset);
void session_list_slowly(struct session *session, page_answer *answer, int offset);
void session_cancel_penalty(struct session *session);
void session_send_map(struct session *session, struct sight sight, struct rect region,
                      bool is_reply);
void session_continue_map(struct session *session);
/* Sends an empty last part in place of the rest, if there is a rest. */
void session_cut_map(struct session *session);

/* play.c */
/* What the client knows of the round that it plays or watches. False if there is none. */
bool session_sight(const struct session *session, struct sight *sight);
/* The one that it plays or watches in, or NULL. */
struct room *session_own_room(const struct session *session);
/* The room of that name, else the one that the client is in, else the main one. Who is inside
 * needs no code. */
struct room *session_room_meant(const struct session *session, const char *name, const char *code,
                                struct error *error);

/* keeping_out.c: puts out all whom a ban holds for. Returns how many seats and other connections.
 */
int service_enforce_bans(struct service *service);

/* What this node says to a question of another's: a new object. */
typedef json_t *answer_function(struct service *service, const json_t *question);

/* admin/ */
bool session_is_admin(const struct session *session, const struct request *request);
bool transfer_has_download(const struct session *session);
void transfer_free(struct transfer *transfer); /* accepts NULL */

/* commands.c: carries out a request. Its one reply comes now, or later. */
void session_execute(struct session *session, const struct request *request);

#endif
