#include "server/storage/storage.h"

#include "server/storage/saving.h"
#include "server/storage/sqlite/store.h"
#include "server/storage/state.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct storage *storage_open(const struct storage_plan *plan, struct buffer *remarks)
{
    struct storage *storage = allocate(sizeof *storage);
    storage->jobs = plan->jobs;
    storage->log = plan->log;
    storage->timers = plan->database ? plan->log->timers : NULL;
    storage->saving = saving_new(storage);
    struct data_folder *data = &storage->data;
    if (data_folder_open(data, plan, remarks)) {
        if (!plan->folder && plan->tls_port)
            data_folder_link(data, plan->tls_port);
        struct error error;
        if (!plan->database && !store_wipe_if_due(data->store, &error))
            buffer_printf(remarks, "a deleted account may still be in the database's files: %s\n",
                          error.message);
        storage->replays = (struct replay_folder){
            .path = data->path, .store = data->store, .cap = plan->replay_cap};
        if (plan->database && !(storage->listener = store_open_listener(data->store, &error)))
            buffer_printf(remarks, "cannot use the database: %s\n", error.message);
        else if (data->path && !replay_folder_open(&storage->replays))
            buffer_printf(remarks, "cannot use %s: %s\n", data->path, strerror(errno));
        else
            return storage;
    }
    storage_close(storage);
    return NULL;
}

void storage_close(struct storage *storage)
{
    if (!storage)
        return;
    if (storage->is_away)
        timer_cancel(storage->timers, &storage->retry_timer);
    saving_free(storage->saving);
    store_close(storage->listener);
    data_folder_close(&storage->data);
    free(storage);
}

enum storage_state storage_state(const struct storage *storage)
{
    if (!storage || !storage->data.path)
        return STORAGE_OFF;
    return storage->is_failing || storage->is_away ? STORAGE_FAILING : STORAGE_OK;
}

const char *storage_folder(const struct storage *storage)
{
    return storage->data.is_temporary ? NULL : storage->data.path;
}

bool storage_is_shared(const struct storage *storage)
{
    return storage && store_is_shared(storage->data.store);
}

const char *storage_node_secret(const struct storage *storage)
{
    return storage->data.node_secret;
}

const char *storage_admin_token(const struct storage *storage)
{
    return storage->data.admin_token;
}

const char *storage_delay(const struct storage *storage)
{
    if (storage_is_shared(storage))
        return storage->is_away ? DATABASE_IS_AWAY : "the database is slow";
    const char *delay = store_delay(storage->data.store);
    return delay ? delay : "the disk is slow";
}

void storage_log_repairs(struct storage *storage)
{
    int rewrites = storage_is_shared(storage) ? 0 : store_rewrites(storage->data.store);
    if (rewrites != storage->rewrites_logged)
        log_line(storage->log, "the database in %s was deleted, and has been written out again",
                 storage->data.path);
    storage->rewrites_logged = rewrites;
}

static void wake(void *context, struct storage_outcome outcome)
{
    struct storage_waiter *waiter = context;
    waiter->is_done = true;
    waiter->has_failed = outcome.error != NULL;
    if (outcome.error)
        waiter->error = *outcome.error;
}

struct completion storage_waiter_completion(struct storage_waiter *waiter)
{
    return (struct completion){.call = wake, .context = waiter};
}

bool storage_wait(struct storage *storage, struct storage_waiter *waiter, struct error *error)
{
    while (!waiter->is_done)
        jobs_wait(storage->jobs);
    if (waiter->has_failed)
        *error = waiter->error;
    return !waiter->has_failed;
}
