/* The nodes that share a database, and whose each room is.
 *
 * A node holds a lease, whose number is its fence, and its rooms are filed under that number. No
 * number is given out twice. Every write checks that the lease under which it was made still
 * stands, so a node that has lost its lease can save nothing. */
#ifndef STORAGE_NODES_H
#define STORAGE_NODES_H

#include "server/storage/storage.h"

enum {
    RENEWALS_PER_LEASE = 5
};

/* One trip to the tables. The JSON is the caller's, and any of it may be NULL. */
struct visit {
    int64_t fence; /* 0 takes a new lease, and sets this */
    const char *address;
    int lease_ms;
    bool renews;
    bool may_evict; /* those whose leases have run out */
    bool leaves;    /* it gives up its lease, and so its rooms */
    bool is_draining;
    int connections;

    /* Objects, by the keys of rooms. */
    json_t *configured; /* those that it can open from its config */
    json_t *wanted;     /* to be opened by some node, unless one has them */
    json_t *claims;     /* to be its own, unless another has them */
    json_t *facts;      /* of its own that are open: players, and text for the other nodes */
    json_t *endings;    /* of its own: true if one is handed on, and false if it has closed */

    /* Results. */
    bool is_evicted;
    bool had_run_out;    /* its own lease, which nobody had noticed. It then evicts nobody. */
    bool has_news;       /* that may have come too late for these */
    int64_t last_change; /* as in changes.h */
    json_t *nodes;       /* an array: fence, address, draining, connections, uptime_seconds */
    json_t *rooms;       /* an array, the oldest first: key, fence, open, players, text, claim */
};

/* Needs a shared database. It has a connection and a thread of its own, so that no write or export
 * can make a lease run out. */
void storage_visit(struct storage *storage, struct visit *visit, struct completion done);

/* For a game thread that is busy for long, between two visits: another renews the lease meanwhile.
 * That is no job, since the game thread may be waiting for all of those. */
struct lease_keeper *lease_keeper_start(struct storage *storage, int lease_ms);
void lease_keeper_stop(struct lease_keeper *keeper);

/* Becomes readable when a node has changed the tables; -1 if there is none. Ask between visits. */
int storage_news_descriptor(const struct storage *storage);

/* For the writes that are submitted from now on. */
void storage_set_fence(struct storage *storage, int64_t fence);

#endif
