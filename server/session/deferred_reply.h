/* A request whose answer has to wait for a job. The client may be gone by then. */
#ifndef SESSION_DEFERRED_REPLY_H
#define SESSION_DEFERRED_REPLY_H

#include "server/session/state.h"

/* The first member of whatever the work needs, which is allocated, and freed after finish. */
struct errand {
    struct job job;
    struct service *service;
    struct session *session; /* NULL once the client has gone */
    bool has_succeeded;
    struct error error;

    /* On another thread: may touch only the errand, and from the disk's queue the store. */
    bool (*run)(struct errand *errand);
    /* On the game thread, whatever came of it. Returns false to have error sent as the reply. */
    bool (*finish)(struct errand *errand);
};

/* Returns true, for `return errand_start(...)`. */
bool errand_start(struct session *session, struct errand *errand, enum job_queue queue);

/* Does nothing if the client has gone. Returns true. */
bool errand_reply(struct errand *errand, struct wire_event event);

static inline struct store *errand_store(const struct errand *errand)
{
    return errand->service->lobby->archive->store;
}

#endif
