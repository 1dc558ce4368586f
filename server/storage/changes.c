#include "server/storage/sql/changes.h"

#include "server/storage/state.h"

struct reading {
    struct operation operation;
    struct changes *changes;
};

static bool read_changes(struct operation *operation, struct store *store, struct error *error)
{
    (void)error;
    store_read_changes(store, ((struct reading *)operation)->changes);
    return true;
}

void storage_read_changes(struct storage *storage, struct changes *changes, struct completion done)
{
    struct reading self = {.operation = {.run = read_changes, .needs_no_lock = true, .done = done},
                           .changes = changes};
    storage_submit(storage, &self.operation, sizeof self);
}
