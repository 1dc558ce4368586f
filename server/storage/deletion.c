/* Deleting an account: waiting for the saves that may name it, and then its replays, its rows and
 * their bytes. The rows go last, so that a deletion which is cut short can be asked for again. */
#include "server/storage/sql/deletion.h"

#include "server/storage/replay_purge.h"
#include "server/storage/sql/leases.h"
#include "server/storage/sql/sharing.h"
#include "server/storage/sqlite/store.h"
#include "server/storage/state.h"

#include <stdlib.h>

struct deleting {
    struct storage *storage;
    struct completion done;
    struct replay_purge purge;
    int lanes_awaited;
    bool has_failed;
    struct error error;
};

struct stage {
    struct operation operation;
    struct deleting *deleting;
};

static void note_outcome(struct deleting *self, struct storage_outcome outcome)
{
    if (outcome.error && !self->has_failed)
        self->error = *outcome.error;
    self->has_failed |= outcome.error != NULL;
}

static void finish(void *context, struct storage_outcome outcome)
{
    struct deleting *self = context;
    note_outcome(self, outcome);
    self->done.call(self->done.context, (struct storage_outcome){
                                            .error = self->has_failed ? &self->error : NULL,
                                            .is_durable = outcome.is_durable && !self->has_failed});
    replay_purge_release(&self->purge);
    free(self);
}

/* After a failure, only the ledger has to follow the replays that were changed. */
static bool write_rows(struct operation *operation, struct store *store, struct error *error)
{
    const struct deleting *self = ((struct stage *)operation)->deleting;
    struct account_deletion *deletion = self->purge.deletion;
    bool is_shared = store_is_shared(store);
    struct receipt receipt = {.series = "operations"};
    store_begin(store);
    store_take_time(store);
    store_lock(store);
    store_check_fence(store, operation->fence);
    replay_purge_write_ledger(&self->purge, store);
    if (!self->has_failed)
        store_delete_account(store, deletion);
    if (!self->has_failed && !is_shared)
        store_note_wipe_due(store);
    self->storage->replays.needs_survey = !is_shared;
    store_sign(store, &receipt);
    if (!store_commit(store, error) && !store_has_committed(store, &receipt))
        return false;
    /* PostgreSQL's files are its keeper's to wipe. */
    deletion->is_wiped = is_shared || store_wipe_if_due(store, &deletion->unwiped);
    return true;
}

static void on_replays_purged(void *context, struct storage_outcome outcome)
{
    struct deleting *self = context;
    note_outcome(self, outcome);
    struct stage stage = {.operation = {.run = write_rows,
                                        .needs_no_transaction = true,
                                        .done = {.call = finish, .context = self}},
                          .deleting = self};
    storage_submit(self->storage, &stage.operation, sizeof stage);
}

static bool purge_replays(struct operation *operation, struct store *store, struct error *error)
{
    return replay_purge_go_on(&((struct stage *)operation)->deleting->purge, store,
                              &operation->has_more, error);
}

static bool is_awaited(const void *context)
{
    const struct completion *done = &((const struct deleting *)context)->done;
    return !done->is_awaited || done->is_awaited(done->context);
}

static void on_lane_drained(void *context, struct storage_outcome outcome)
{
    struct deleting *self = context;
    note_outcome(self, outcome);
    if (--self->lanes_awaited > 0)
        return;
    if (self->has_failed || !self->storage->data.path) {
        on_replays_purged(self, outcome);
        return;
    }
    /* As a read, since on the writer's thread it would hold up results. */
    struct stage stage = {.operation = {.run = purge_replays,
                                        .done = {.call = on_replays_purged,
                                                 .context = self,
                                                 .is_awaited = is_awaited}},
                          .deleting = self};
    storage_submit_read(self->storage, &stage.operation, sizeof stage);
}

void storage_delete_account(struct storage *storage, struct account_deletion *deletion,
                            struct completion done)
{
    struct deleting *self = allocate(sizeof *self);
    *self = (struct deleting){.storage = storage,
                              .done = done,
                              .purge = {.replays = &storage->replays, .deletion = deletion},
                              .lanes_awaited = 2};
    /* An empty save comes out behind all that are in its lane. */
    for (int is_guests = 0; is_guests < 2; is_guests++)
        storage_save_round(storage, NULL, &(struct round_record){.is_guests = is_guests},
                           (struct completion){.call = on_lane_drained, .context = self});
}
