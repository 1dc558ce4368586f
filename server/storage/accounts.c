#include "server/storage/sql/changes.h"
#include "server/storage/sql/records.h"
#include "server/storage/sql/registers.h"
#include "server/storage/state.h"

struct saving {
    struct operation operation;
    const struct account_record *accounts;
    size_t count;
};

/* Another node may have been first. */
static bool is_as_expected(struct store *store, const struct account_record *account,
                           struct error *error)
{
    if (store_has_account(store, account->key) != account->is_new)
        return true;
    return account->is_new
               ? fail(error, ERROR_NAME_TAKEN, "The name %s is taken. Pick another.", account->name)
               : fail(error, ERROR_UNAVAILABLE, "%s has just been deleted", account->name);
}

static bool save(struct operation *operation, struct store *store, struct error *error)
{
    const struct saving *self = (struct saving *)operation;
    for (size_t i = 0; store_is_shared(store) && i < self->count; i++)
        if (!is_as_expected(store, &self->accounts[i], error))
            return false;
    for (const struct account_record *each = self->accounts; each < self->accounts + self->count;
         each++) {
        if (each->token_hash)
            store_put_account(store, each);
        else
            store_set_account_details(store, each->key, each->details);
        store_note_change(store, "account", each->key);
    }
    return true;
}

void storage_save_accounts(struct storage *storage, const struct account_record *accounts,
                           size_t count, struct completion done)
{
    struct saving self = {
        .operation = {.run = save, .done = done}, .accounts = accounts, .count = count};
    storage_submit(storage, &self.operation, sizeof self);
}

struct reading {
    struct operation operation;
    struct account_reader reader;
};

static bool read_all(struct operation *operation, struct store *store, struct error *error)
{
    (void)error;
    const struct reading *self = (struct reading *)operation;
    store_each_account(store, self->reader.account, self->reader.context);
    return true;
}

void storage_read_accounts(struct storage *storage, struct account_reader reader,
                           struct completion done)
{
    struct reading self = {.operation = {.run = read_all, .done = done}, .reader = reader};
    storage_submit_read(storage, &self.operation, sizeof self);
}

struct listing {
    struct operation operation;
    struct register_query *query;
};

static bool read_page(struct operation *operation, struct store *store, struct error *error)
{
    (void)error;
    store_read_register(store, ((struct listing *)operation)->query);
    return true;
}

void storage_read_register(struct storage *storage, struct register_query *query,
                           struct completion done)
{
    struct listing self = {.operation = {.run = read_page, .done = done}, .query = query};
    storage_submit_read(storage, &self.operation, sizeof self);
}
