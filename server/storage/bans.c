#include "server/storage/sql/bans.h"
#include "server/storage/state.h"

struct change {
    struct operation operation;
    const struct ban_record *ban;
    void (*apply)(struct store *store, const struct ban_record *ban);
};

static bool apply(struct operation *operation, struct store *store, struct error *error)
{
    (void)error;
    const struct change *self = (struct change *)operation;
    self->apply(store, self->ban);
    return true;
}

void storage_save_ban(struct storage *storage, const struct ban_record *ban, struct completion done)
{
    struct change self = {
        .operation = {.run = apply, .done = done}, .ban = ban, .apply = store_put_ban};
    storage_submit(storage, &self.operation, sizeof self);
}

void storage_remove_ban(struct storage *storage, const struct ban_record *ban,
                        struct completion done)
{
    struct change self = {
        .operation = {.run = apply, .done = done}, .ban = ban, .apply = store_remove_ban};
    storage_submit(storage, &self.operation, sizeof self);
}

struct reading {
    struct operation operation;
    struct ban_reader reader;
};

static bool read_all(struct operation *operation, struct store *store, struct error *error)
{
    (void)error;
    store_each_ban(store, ((struct reading *)operation)->reader);
    return true;
}

void storage_read_bans(struct storage *storage, struct ban_reader reader, struct completion done)
{
    struct reading self = {.operation = {.run = read_all, .done = done}, .reader = reader};
    storage_submit_read(storage, &self.operation, sizeof self);
}
