#include "server/storage/nodes.h"

#include "server/storage/sql/changes.h"
#include "server/storage/sql/leases.h"
#include "server/storage/state.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct trip {
    struct job job;
    struct storage *storage;
    struct visit *visit;
    struct completion done;
    bool has_succeeded;
    struct error error;
};

/* Each step is a transaction of its own, so that the lease waits for no other node's locks. */
static bool renew(struct store *store, struct visit *visit, struct error *error)
{
    int64_t fence = visit->fence;
    store_begin(store);
    if (!fence)
        fence = store_take_lease(store, visit);
    else if (visit->leaves)
        store_end_lease(store, fence);
    else
        store_renew_lease(store, visit);
    bool is_committed = store_commit(store, error);
    visit->is_evicted &= is_committed;
    visit->fence = is_committed ? fence : visit->fence;
    return is_committed;
}

static bool evict(struct store *store, struct error *error)
{
    store_begin(store);
    store_evict(store);
    return store_commit(store, error);
}

static bool share(struct store *store, struct visit *visit, struct error *error)
{
    store_forget_notifications(store);
    store_begin(store);
    store_share_rooms(store, visit);
    store_read_nodes(store, visit);
    visit->last_change = store_last_change(store);
    bool is_committed = store_commit(store, error);
    visit->is_evicted &= is_committed;
    visit->has_news = store_forget_notifications(store);
    return is_committed;
}

static void run_visit(struct job *job)
{
    struct trip *trip = CONTAINER_OF(job, struct trip, job);
    struct store *store = trip->storage->listener;
    struct visit *visit = trip->visit;
    bool is_well = !(visit->renews || visit->leaves) || renew(store, visit, &trip->error);
    if (is_well && !visit->is_evicted && !visit->leaves) {
        if (visit->renews && visit->may_evict && !visit->had_run_out)
            is_well = evict(store, &trip->error);
        is_well = is_well && share(store, visit, &trip->error);
    }
    trip->has_succeeded = is_well;
}

static void on_back(struct job *job)
{
    struct trip *trip = CONTAINER_OF(job, struct trip, job);
    trip->storage->news_descriptor = store_socket(trip->storage->listener);
    trip->done.call(trip->done.context,
                    (struct storage_outcome){.error = trip->has_succeeded ? NULL : &trip->error,
                                             .is_durable = trip->has_succeeded});
    free(trip);
}

void storage_visit(struct storage *storage, struct visit *visit, struct completion done)
{
    struct trip *trip = allocate(sizeof *trip);
    *trip = (struct trip){.job = {.run = run_visit, .done = on_back},
                          .storage = storage,
                          .visit = visit,
                          .done = done};
    jobs_submit(storage->jobs, QUEUE_LEASE, &trip->job);
}

struct lease_keeper {
    struct store *store;
    struct visit visit;
    pthread_t thread;
    int stop; /* an eventfd */
};

static void *keep_lease(void *context)
{
    struct lease_keeper *keeper = context;
    struct pollfd stop = {.fd = keeper->stop, .events = POLLIN};
    while (poll(&stop, 1, keeper->visit.lease_ms / RENEWALS_PER_LEASE) != 1)
        renew(keeper->store, &keeper->visit, &(struct error){0});
    return NULL;
}

struct lease_keeper *lease_keeper_start(struct storage *storage, int lease_ms)
{
    struct lease_keeper *keeper = allocate(sizeof *keeper);
    *keeper = (struct lease_keeper){.store = storage->listener,
                                    .visit = {.fence = storage->fence, .lease_ms = lease_ms},
                                    .stop = eventfd(0, EFD_CLOEXEC)};
    if (keeper->stop >= 0 && pthread_create(&keeper->thread, NULL, keep_lease, keeper) == 0)
        return keeper;
    close(keeper->stop);
    free(keeper);
    return NULL;
}

void lease_keeper_stop(struct lease_keeper *keeper)
{
    if (!keeper)
        return;
    eventfd_write(keeper->stop, 1);
    pthread_join(keeper->thread, NULL);
    close(keeper->stop);
    free(keeper);
}

int storage_news_descriptor(const struct storage *storage)
{
    return storage->news_descriptor;
}

void storage_set_fence(struct storage *storage, int64_t fence)
{
    storage->fence = fence;
}
