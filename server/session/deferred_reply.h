/* A request whose answer has to wait for a job or for storage. The client may be gone by then. */
#ifndef SESSION_DEFERRED_REPLY_H
#define SESSION_DEFERRED_REPLY_H

#include "server/session/state.h"

/* The first member of whatever the work needs, which is allocated, and freed after finish. Set
 * finish, and for a job run. */
struct deferred_reply {
    /* On another thread: may touch only what it is part of. */
    bool (*run)(struct deferred_reply *reply);
    /* For a change that every node must know: comes as soon as that is stored, and finish only once
     * the other nodes have followed. May be NULL. */
    void (*take_effect)(struct deferred_reply *reply);
    bool is_ban; /* so the others say how many they have put out */
    /* On the game thread, whatever came of it. Returns false to have error sent as the reply. */
    bool (*finish)(struct deferred_reply *reply);

    struct job job;
    struct cluster_look look;
    struct service *service;
    struct session *_Atomic session; /* NULL once the client has gone, as any thread can see */
    const json_t *answers;           /* of the other nodes, during finish; may be NULL */
    bool has_all_answers, has_succeeded;
    struct error error;
};

/* Returns true, for `return defer_to_job(...)`. */
bool defer_to_job(struct session *session, struct deferred_reply *reply, enum job_queue queue);
/* What to give the operation of storage that it waits for: a guest's, or the admin's. */
struct completion defer_to_storage(struct session *session, struct deferred_reply *reply);
struct completion defer_admin_to_storage(struct session *session, struct deferred_reply *reply);
/* For waiting on anything else, which ends with the second. error is NULL for success. */
void defer(struct session *session, struct deferred_reply *reply);
void deferred_reply_complete(struct deferred_reply *reply, const struct error *error);

/* These take over question. The first changes something, and is asked once. The second is as
 * canvass_all_rooms. */
void defer_to_nodes(struct session *session, struct deferred_reply *reply, json_t *question);
void defer_to_all_rooms(struct session *session, struct deferred_reply *reply, json_t *question);
/* For a room that has just opened or closed: waits until every node's lists say so. */
void defer_until_listed(struct session *session, struct deferred_reply *reply);

/* Does nothing if the client has gone. Returns true. */
bool deferred_reply_send(struct deferred_reply *reply, struct wire_event event);

#endif
