/* One client's conversation: bytes go in and bytes come out, with no socket in sight. */
#ifndef SESSION_SESSION_H
#define SESSION_SESSION_H

#include "base/buffer.h"
#include "server/accounts/accounts.h"
#include "server/accounts/bans.h"
#include "server/cluster/cluster.h"
#include "server/watch/replay_viewer.h"

enum {
    INPUT_LIMIT = 16 * 1024,   /* unanswered */
    OUTPUT_LIMIT = 256 * 1024, /* unsent */
};

/* What carries a session's bytes. These may come at any time, even from inside a room. */
struct transport_calls {
    /* There is output to send, or the session has changed what it wants. */
    void (*wake)(void *transport);
    /* Asks the terminal for each key as it is pressed, or for whole lines again. */
    void (*want_keys)(void *transport, bool on);
};

/* Why the server closed a connection against its client's will. */
enum drop {
    DROP_LINE_TOO_LONG,
    DROP_SERVER_FULL,
    DROP_TOO_SLOW,
    DROP_TIMEOUT,
    DROP_HTTP,
    DROP_TLS,
    DROP_TELNET,
    DROP_KICKED,
    DROP_HTTP_LIMIT,
    DROP_PROXY,
    DROP_HANDSHAKE,
    DROP_HANDSHAKE_LIMIT,
    DROP_BANNED,
    DROP_COUNT,
};

const char *drop_name(enum drop drop); /* the reason of its bye */

/* What all the sessions of a server share. Begin with service_init. */
struct service {
    struct lobby *lobby;
    struct cluster *cluster;     /* NULL unless it shares its database with other nodes */
    const char *admin_token;     /* NULL: nobody is admin */
    const char *replay_file;     /* what a replay request without a key gets; may be NULL */
    const char *projector_token; /* lets a watcher see all; may be NULL */
    const char *projector_link;  /* NULL without a page */
    moment started;

    struct matches matches;
    struct replay_viewers viewers;
    struct accounts accounts;
    struct bans bans;
    bool is_registration_closed, is_deleting_account;
    moment registrations_paid_until;
    int put_out_for_others; /* by the latest ban of another node's, until that node has asked */

    int64_t last_serial;
    int relayed_sessions; /* of those that are open: their clients are on other nodes */
    struct list open_sessions;
    int64_t drops[DROP_COUNT];
};

/* Borrows lobby. The service must not move afterwards. */
void service_init(struct service *service, struct lobby *lobby);
/* Takes up all that the lobby's storage holds. Waits for the disk. */
bool service_load(struct service *service, struct error *error);
/* After the lobby is closed, and its jobs are done. */
void service_release(struct service *service);

/* nodes/membership.c */
/* Makes its cluster, before it is loaded. plan needs only its address, lease and config. */
void service_make_cluster(struct service *service, struct cluster_plan plan);
/* For a trunk that another node has dialled. Takes a struct service. */
struct channel *service_accept_channel(void *service, json_t *opening);
/* For the sessions whose clients are on other nodes. */
void service_shut_down_relayed(struct service *service, struct bye_event bye);

struct session;

/* Borrows all its arguments. The first output is hello. */
struct session *session_new(struct service *service, const struct transport_calls *calls,
                            void *transport, const char *address);

/* A seat is kept for its owner. has_read_all says that none of the output can have been lost. */
void session_free(struct session *session, bool has_read_all);

/* Borrows the address that a proxy has given. Only before the first input. */
void session_set_address(struct session *session, const char *address);

/* Rules out text mode. */
void session_expect_json(struct session *session);

/* How many more bytes the session will take now. */
size_t session_wanted_bytes(const struct session *session);
void session_receive(struct session *session, const char *bytes, size_t count);
void session_end_input(struct session *session);

/* Answers some of what has been received: a bounded amount, so that others get their turn. */
void session_work(struct session *session);
/* The same, but it stops at the first request that may be costly. */
void session_work_lightly(struct session *session);
bool session_has_work(const struct session *session);

/* Whether it has a seat in one of the host's rooms, so that what it is sent cannot wait. */
bool session_is_hosts_player(const struct session *session);

/* The transport takes from this what it has sent. */
struct buffer *session_output(struct session *session);

/* Puts the transport's own bytes into the output, between two lines. */
void session_send_raw(struct session *session, const char *bytes, size_t count);

/* Whether all that is left to do is to send the output and close. */
bool session_is_over(const struct session *session);

/* Ends the session with a bye, or with an error and a bye. */
void session_close(struct session *session, const char *reason, const char *message);
void session_refuse(struct session *session, const struct error *error);
/* Ends it if its address is banned, and returns whether it did. */
bool session_close_if_banned(struct session *session);
/* The bye of a server that stops. */
void session_shut_down(struct session *session, struct bye_event bye);

/* Ends a session that has been silent too long. Newcomers get less time when it is crowded. */
void session_check_silence(struct session *session, bool is_crowded);

/* The names of the admin's operations; NULL past the last. */
const char *admin_operation_at(size_t index);

/* For telling telnet's bytes from a broken request's. */
bool session_speaks_json(const struct session *session);
bool session_is_inside_json(const struct session *session);

/* From a terminal: its size, and Ctrl-C. */
void session_resize(struct session *session, int columns, int rows);
void session_interrupt(struct session *session);
/* Takes back the last character that was typed, or all of the line. Not in JSON. */
void session_erase(struct session *session, bool whole_line);

#endif
