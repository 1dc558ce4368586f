/* The way of an operation: to the thread that is right for it, and back. */
#include "server/storage/sql/leases.h"
#include "server/storage/sql/sharing.h"
#include "server/storage/sqlite/store.h"
#include "server/storage/state.h"

#include <stdlib.h>
#include <string.h>

static struct operation *operation_of(struct job *job)
{
    return CONTAINER_OF(job, struct operation, job);
}

static void submit(struct operation *operation, enum job_queue queue, struct job job)
{
    operation->job = job;
    jobs_submit(operation->storage->jobs, queue, &operation->job);
}

static struct operation *take_in(struct storage *storage, const struct operation *operation,
                                 size_t size)
{
    /* Else a backup could overtake a result that has already been played. A guest has no such say
     * in when the disk is synced. */
    if (operation->done.owner == OWNER_HOST)
        storage_commit_saves(storage);
    struct operation *copy = memcpy(allocate(size), operation, size);
    copy->storage = storage;
    copy->fence = storage->fence;
    return copy;
}

static bool run_in_transaction(struct operation *operation, struct store *store)
{
    bool writes = store == operation->storage->data.store && !operation->needs_no_lock;
    struct receipt receipt = {.series = "operations"};
    store_begin(store);
    if (writes) {
        store_lock(store);
        store_check_fence(store, operation->fence);
    }
    bool has_run = operation->run(operation, store, &operation->error);
    if (writes)
        store_sign(store, &receipt);
    return (store_commit(store, &operation->error) || store_has_committed(store, &receipt)) &&
           has_run;
}

static void run_on(struct operation *operation, struct store *store)
{
    operation->has_succeeded = operation->needs_no_transaction
                                   ? operation->run(operation, store, &operation->error)
                                   : run_in_transaction(operation, store);
    operation->is_away = !operation->has_succeeded && store_is_away(store);
}

static void complete(struct job *job)
{
    struct operation *operation = operation_of(job);
    struct storage_outcome outcome = {.error = operation->has_succeeded ? NULL : &operation->error,
                                      .is_durable = operation->has_succeeded &&
                                                    operation->storage->data.path};
    storage_log_repairs(operation->storage);
    if (operation->is_away) {
        storage_note_away(operation->storage, &operation->error);
        /* libpq's words would tell a guest where the database is. */
        fail(&operation->error, ERROR_UNAVAILABLE, DATABASE_IS_AWAY);
    }
    if (operation->done.call)
        operation->done.call(operation->done.context, outcome);
    free(operation);
}

static void run_write(struct job *job)
{
    run_on(operation_of(job), operation_of(job)->storage->data.store);
}

void storage_submit(struct storage *storage, const struct operation *operation, size_t size)
{
    submit(take_in(storage, operation, size), QUEUE_DISK,
           (struct job){.run = run_write, .done = complete, .owner = operation->done.owner});
}

/* A database in memory has only the one connection, so there reads take turns with the writes. */
static enum job_queue reading_queue(const struct operation *operation)
{
    if (!operation->storage->data.path)
        return QUEUE_DISK;
    return operation->done.owner == OWNER_HOST ? QUEUE_EXPORTS : QUEUE_LISTS;
}

static void run_read(struct job *job)
{
    struct operation *operation = operation_of(job);
    const struct data_folder *data = &operation->storage->data;
    const struct completion *done = &operation->done;
    enum job_queue queue = reading_queue(operation);
    struct store *store = queue == QUEUE_LISTS     ? data->lists
                          : queue == QUEUE_EXPORTS ? data->exports
                                                   : data->store;
    operation->has_more = operation->is_standing_aside = false;
    if (done->is_awaited && !done->is_awaited(done->context)) {
        operation->has_succeeded = fail(&operation->error, ERROR_UNAVAILABLE, "It was called off.");
    } else if (!store_is_shared(store) && store_needs_gap(store)) {
        operation->is_standing_aside = true;
    } else {
        store_work_while(store, done->is_awaited, done->context);
        run_on(operation, store);
        store_work_while(store, NULL, NULL);
    }
}

static void follow_writes(struct operation *operation);
static void start_read(struct job *job);

static void on_read(struct job *job)
{
    struct operation *operation = operation_of(job);
    if (operation->is_standing_aside)
        follow_writes(operation);
    else if (operation->has_succeeded && operation->has_more)
        start_read(job);
    else
        complete(job);
}

static void start_read(struct job *job)
{
    struct operation *operation = operation_of(job);
    submit(operation, reading_queue(operation),
           (struct job){.run = run_read, .done = on_read, .owner = operation->done.owner});
}

static void pass_writer(struct job *job)
{
    const struct operation *operation = operation_of(job);
    if (storage_is_shared(operation->storage))
        return;
    if (operation->is_standing_aside)
        store_use_gap(operation->storage->data.store);
    else
        store_look_after_file(operation->storage->data.store);
}

/* Whoever asked, this goes in the host's order, to come right behind the writes that are under way.
 * It reads nothing there. */
static void follow_writes(struct operation *operation)
{
    submit(operation, QUEUE_DISK,
           (struct job){.run = pass_writer, .done = start_read, .owner = OWNER_HOST});
}

void storage_submit_read(struct storage *storage, const struct operation *operation, size_t size)
{
    follow_writes(take_in(storage, operation, size));
}
