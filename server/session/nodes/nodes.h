/* Sessions on a server of several nodes.
 *
 * A request that is about another node's room is held back. If it asks for a place there, the
 * session moves to that node, and the one that has the socket is only a relay from then on. Any
 * other is an errand: it runs over there, and its reply comes back. */
#ifndef SESSION_NODES_NODES_H
#define SESSION_NODES_NODES_H

#include "server/cluster/canvass.h"
#include "server/match/latest.h"
#include "server/session/state.h"

#define NODE_IS_AWAY                                                                              \
    ((struct bye_event){"shutdown", "The room is moving to another node. Come back in a moment.", \
                        true})

/* Each may be NULL. */
struct routing {
    struct detour *detour;   /* the request that is held back */
    struct errand *errand;   /* one under way, or one that has more of a file to send */
    struct relay *relay;     /* the session lives on another node */
    struct relayed *relayed; /* its socket is on another node */
};

static inline struct relay *session_relay(const struct session *session)
{
    return session->routing ? session->routing->relay : NULL;
}

/* detour.c */

struct routing *routing_of(struct session *session); /* made if need be */
void routing_free(struct session *session);
/* If not, it is held back, and answered or executed again later. */
bool routing_lets_run(struct session *session, const struct request *request);

struct hearsay {
    const json_t *answers;
    bool has_all;
};

#define HEARSAY_OF_NOBODY ((struct hearsay){.has_all = true})

/* For a command of a node that needs to know of all rooms, as canvass_all_rooms asks. Takes over
 * question. If false, the command must return true, and is executed again with the answers. A
 * command can have one question. */
bool routing_ask_all(struct session *session, const struct request *request, json_t *question,
                     struct hearsay *heard);
bool refuse_without_all_nodes(struct error *error); /* returns false */
/* Executes a request that has come from another node, as a line of JSON. */
void routing_take_up(struct session *session, const char *line);

/* ways.c: what is to become of a request. */

/* What has been found out for it so far. */
struct findings {
    bool has_looked; /* at the database, since the request came or the answers did */
    bool is_carried; /* another node has sent it here */
    bool is_errand;
    bool has_read, cannot_read; /* the latest contest or cup */
    json_t *answers;            /* to the last question; NULL if none has been asked */
    bool has_all;
    int64_t handovers; /* as the directory counted them when it was asked */
};

struct way {
    enum {
        WAY_HERE,
        WAY_THERE,
        WAY_WAIT,  /* a moment; the findings are forgotten */
        WAY_LOOK,  /* at the database */
        WAY_READ,  /* the latest contest or cup */
        WAY_ASK,   /* all nodes */
        WAY_CLAIM, /* the key of a new room */
        WAY_REFUSED,
    } kind;
    int64_t node;       /* there */
    json_t *question;   /* is taken over */
    struct name room;   /* to claim */
    enum series series; /* to read */
    struct error error;
};

struct way way_of(const struct session *session, const struct request *request,
                  const struct findings *findings);

/* luggage.c: what a session takes to another node. */

json_t *luggage_pack(const struct session *session, const char *request);
/* All but its address and its request. */
void luggage_unpack(struct session *session, const json_t *luggage);
char *request_to_line(const struct request *request); /* the caller frees it */

/* relay.c: the end that has the socket. */

/* The node's trunk must be up. Takes over luggage. */
void relay_start(struct session *session, const struct node *node, json_t *luggage);
void relay_free(struct relay *relay); /* accepts NULL */
void relay_wake(struct relay *relay); /* there is input */
void relay_note_reading(struct relay *relay);
void relay_tell(struct relay *relay, json_t *note /* taken over */);
bool relay_is_hosts_player(const struct relay *relay);

/* relayed.c: the end that has the session. */

struct channel *relayed_accept(struct service *service, json_t *luggage);
/* The session is to go on at its socket's node, or from there. Takes over luggage. */
void relayed_send_back(struct relayed *relayed, json_t *luggage);
bool relayed_is_errand(const struct relayed *relayed); /* accepts NULL */

/* travel.c */

bool receiver_can_travel(const struct receiver *receiver);
void receiver_travel(struct receiver *receiver, int64_t node, json_t *ticket);
/* For luggage with a ticket, which it takes over: the session arrives, or goes on from here. */
void travel_on(struct session *session, json_t *luggage);

/* errand.c */

/* Without a node, on the errand that has more of a file. */
void errand_send(struct session *session, const struct node *node, const struct request *request,
                 const char *line);
void errand_free(struct errand *errand); /* accepts NULL */

/* answers.c: to the questions of a canvass. */

struct channel *answers_accept(struct service *service, json_t *question);
/* suspension.c */
struct channel *suspension_accept(struct service *service, json_t *question);

/* following.c: takes a struct service. */
bool service_follow(void *service, const struct changes *changes);

#endif
