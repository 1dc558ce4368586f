/* The inside of the loop and its connections, for the files of this folder alone. */
#ifndef NET_STATE_H
#define NET_STATE_H

#include "base/slices.h"
#include "server/net/eviction.h"
#include "server/net/loop.h"
#include "server/net/sockets.h"
#include "server/room/receiver.h"

#include <event2/event.h>

/* The connections that come from one address. */
struct peer {
    int connections;
    int refused; /* as in struct loop */
    job_owner owner;
    bool is_exempt; /* from the limit for one address: loopback, or a trusted proxy */
    bool is_proxy;
    char address[ADDRESS_SIZE];
};

/* There may be very many, most of them idle, so what is rarely needed is kept elsewhere. */
struct connection {
    struct loop *loop;
    struct session *session;
    struct peer *peer;
    union {
        struct telnet_peer *telnet_peer; /* NULL until telnet is spoken */
        struct websocket *websocket;
    };
    struct tls *tls;     /* NULL in the clear */
    struct waits *waits; /* NULL unless it has had to wait for something */
    struct link in_all;
    struct link in_awake; /* or in the busy list, whose members are all woken after their work */
    bool is_busy;
    bool has_backlog; /* more than light work, so all that it asks waits for its turn */
    bool is_reading;
    bool is_write_blocked; /* waiting for the socket to take more */
    bool has_read_end, has_sent_end;
    bool is_broken;
    bool was_refused : 1;
    bool is_websocket : 1;
    void *readable[]; /* room for libevent's event, which also holds the socket */
};

enum {
    ACCEPTS_PER_PASS = 8,
    DELAY_BUCKETS = 8,
    SIGNAL_COUNT = 4,
};

/* How long the passes of the loop took. The last count is for those past every bound. */
struct delays {
    int64_t passes[DELAY_BUCKETS + 1];
    moment total;
};

/* From 64 microseconds to a second, four times as long each. */
static inline moment delay_bound(int bucket)
{
    return INT64_C(64) << (2 * bucket);
}

struct loop {
    struct service *service;
    struct timers *timers;
    struct log *log;
    struct event_base *base;
    struct loop_limits limits;
    int sockets_most; /* the descriptors that the game and HTTP have between them */

    struct event *alarm, *jobs_done, *signals[SIGNAL_COUNT];
    void (*on_hangup)(void *context);
    void *hangup_context;
    moment alarm_at;
    struct site site;
    struct listener *listeners[DOOR_TLS + 1];
    struct web *web;
    struct node_links *node_links; /* NULL without a cluster */
    SSL_CTX *certificate;          /* NULL without TLS */
    BIO_METHOD *tls_filter;
    struct tenants handshakes;
    int64_t handshakes_done;
    struct timer silence_timer, jobs_timer;
    struct slices slices;
    moment woke_at; /* 0 until something has happened in this pass */
    struct delays delays;
    bool is_stopping;

    int most_connections; /* lately */

    struct index peers;
    struct list connections;
    int refused;       /* of those, the ones that were over a limit, and are only told so */
    struct list busy;  /* may have light work, which no reading brought */
    struct list awake; /* are looked at when the pass ends */
    char scratch[INPUT_LIMIT];
};

/* loop.c: updates the time. Whatever the loop wakes up for calls it first. */
void loop_note_time(struct loop *loop);

void loop_close_doors(struct loop *loop);

/* wakeups.c: for the calling thread. */
void wakeups_hasten(void);

/* node_links.c: sends what it can first. Accepts NULL. */
void node_links_free(struct node_links *links);

/* signals.c */
void signals_watch(struct loop *loop);
void signals_release(struct loop *loop);
void loop_stop_if_finished(struct loop *loop);

/* connection.c */
/* Takes over ssl, which has shaken hands or is NULL. */
struct connection *connection_new(struct loop *loop, int socket, SSL *ssl, struct peer *peer);
/* Has a new connection look for a PROXY header at the start of its input. */
void connection_expect_proxy(struct connection *connection);
/* Makes a new connection a WebSocket. unread came behind its handshake. */
void connection_upgrade(struct connection *connection, const char *key,
                        const struct buffer *unread);
/* Does the light work of a busy connection. */
void connection_work(struct connection *connection);
/* Sends what there is to send and decides what to wait for. The one place that frees. */
void connection_settle(struct connection *connection);
/* Settles all that are awake. Past the first few, sending and closing wait their turn,
 * except that the host's players are sent to at once. */
void connections_settle(struct loop *loop);
/* The session must be over. Gives the client until then to read its last lines. */
void connection_close_by(struct connection *connection, moment when);

/* listener.c */
struct listener *listener_new(struct loop *loop, int socket, bool has_tls);
void listener_free(struct listener *listener); /* accepts NULL */
/* Takes over a connected socket, and its ssl or NULL. A client that is over a limit is told so, and
 * closed. */
struct connection *listener_admit(struct loop *loop, int socket, SSL *ssl,
                                  const struct endpoint *from);
/* Counts a connection as that client's, whom a proxy has named, and refuses it likewise. */
void listener_reassign(struct connection *connection, const struct endpoint *from);
void peer_release(struct loop *loop, struct peer *peer);
/* Whether the server, or this address's share of it, is nearly full. */
bool peer_is_crowded(const struct loop *loop, const struct peer *peer);

/* web.c */
struct web *web_new(struct loop *loop);
void web_open_door(struct web *web, enum door kind, int socket);
void web_free(struct web *web); /* accepts NULL */
/* Frees the clients that left before their first request. Each pass calls it. Accepts NULL. */
void web_forget_closed(struct web *web);
/* Closes the longest idle connection if descriptors are short. Accepts NULL. */
void web_make_room(struct web *web);
/* Undoes the stop that running out of descriptors brings. Accepts NULL. */
void web_listen_again(struct web *web);

/* websocket.c. Its first output is the answer to the handshake. */
struct websocket *websocket_new(struct session *session, const char *key);
void websocket_free(struct websocket *websocket);
void websocket_receive(struct websocket *websocket, const char *bytes, size_t count);
/* Frames some of the session's output. The caller takes from this what it has sent. */
struct buffer *websocket_output(struct websocket *websocket);
/* Whether so much is unsent that even pings must wait. */
bool websocket_is_behind(const struct websocket *websocket);

/* tls.c */
enum tls_input {
    TLS_OPEN,
    TLS_ENDED,
    TLS_BROKEN,
};

BIO_METHOD *tls_filter_new(void);
struct tls *tls_new(const BIO_METHOD *filter, SSL *ssl); /* takes over ssl */
void tls_free(struct tls *tls);                          /* accepts NULL */
/* Adds to plain what those bytes complete, which may be more than they are. */
enum tls_input tls_receive(struct tls *tls, const char *bytes, size_t count, struct buffer *plain);
/* Seals some of plain, and then the end if it is_last. The caller takes what it has sent. */
struct buffer *tls_output(struct tls *tls, struct buffer *plain, bool is_last);

/* telnet.c */
void telnet_peer_receive(struct connection *connection, const char *bytes, size_t count);
void telnet_peer_want_keys(struct connection *connection, bool on);
void telnet_peer_free(struct telnet_peer *telnet_peer); /* accepts NULL */

#endif
