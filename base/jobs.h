/* Slow work, done away from the game thread. Each queue runs its jobs one at a time: the host's
 * first, then guests' by turns, and one owner's in order. */
#ifndef BASE_JOBS_H
#define BASE_JOBS_H

#include "base/rota.h"

enum job_queue {
    QUEUE_DISK,        /* all that writes to the database, and the replays of the host's rooms */
    QUEUE_GUESTS_DISK, /* the replays of guests' rooms */
    QUEUE_LISTS,       /* reading of the database that anybody may ask for */
    QUEUE_EXPORTS,     /* the host's long readings */
    QUEUE_LEASE,       /* a node's visits to the database */
    QUEUE_HANDSHAKES,  /* of TLS */
    QUEUE_COMPUTE,
    QUEUE_BULK, /* computing that takes seconds, which would hold up every small room's */
    /* jobs_submit sends a guest's computing to these, whose threads have a low priority. */
    QUEUE_GUESTS_COMPUTE,
    QUEUE_GUESTS_BULK,
    QUEUE_COUNT,
};

/* Lives inside whatever the work needs. */
struct job {
    void (*run)(struct job *job);  /* on another thread: may touch only what the job owns */
    void (*done)(struct job *job); /* afterwards, on the game thread; may free the job */
    job_owner owner;
    struct link link;
    struct rota *waits_in; /* NULL once it has begun */
};

struct jobs;

/* Without threads, jobs run inside jobs_collect, which keeps tests repeatable. NULL on failure. */
struct jobs *jobs_new(bool with_threads);

/* Finishes every job first. Accepts NULL. */
void jobs_free(struct jobs *jobs);

void jobs_submit(struct jobs *jobs, enum job_queue queue, struct job *job);

/* Takes back a job that has not begun: neither run nor done is called. False if it is too late. */
bool jobs_withdraw(struct jobs *jobs, struct job *job);

/* Becomes readable when jobs_collect has something to do. */
int jobs_descriptor(const struct jobs *jobs);

/* Calls done for the jobs that have run. */
void jobs_collect(struct jobs *jobs);
/* The same in two parts, since the end of a guest's computing or reading can wait. The second call
 * takes one of those, by turns. Both return whether any is left. */
bool jobs_collect_urgent(struct jobs *jobs);
bool jobs_collect_next(struct jobs *jobs);

/* Blocks until a job has run, and collects it. False if none was submitted. */
bool jobs_wait(struct jobs *jobs);

#endif
