#include "server/storage/sqlite/contests.h"
#include "server/storage/state.h"

#include <stdlib.h>

struct reading {
    struct operation operation;
    int number;
    struct contest_reader reader;
};

static bool read_contest(struct operation *operation, struct store *store, struct error *error)
{
    const struct reading *self = (struct reading *)operation;
    struct contest_record contest;
    if (!store_latest_contest(store, self->number, &contest))
        return true;
    bool is_taken = self->reader.contest(self->reader.context, &contest, error);
    if (is_taken) {
        store_each_contest_score(store, contest.number, self->reader.score, self->reader.context);
        store_each_roster_row(store, contest.number, self->reader.roster_row, self->reader.context);
    }
    free((char *)contest.plan);
    return is_taken;
}

void storage_read_contest(struct storage *storage, int number, struct contest_reader reader,
                          struct completion done)
{
    struct reading self = {
        .operation = {.run = read_contest, .done = done}, .number = number, .reader = reader};
    storage_submit(storage, &self.operation, sizeof self);
}

struct removal {
    struct operation operation;
    int number;
};

static bool remove_contest(struct operation *operation, struct store *store, struct error *error)
{
    (void)error;
    store_remove_contest(store, ((struct removal *)operation)->number);
    return true;
}

void storage_remove_contest(struct storage *storage, int number, struct completion done)
{
    struct removal self = {.operation = {.run = remove_contest, .done = done}, .number = number};
    storage_submit(storage, &self.operation, sizeof self);
}

struct publishing {
    struct operation operation;
    int number;
    const char *table;
};

static bool publish(struct operation *operation, struct store *store, struct error *error)
{
    (void)error;
    const struct publishing *self = (struct publishing *)operation;
    store_publish_contest(store, self->number, self->table);
    return true;
}

void storage_publish_contest(struct storage *storage, int number, const char *table,
                             struct completion done)
{
    struct publishing self = {
        .operation = {.run = publish, .done = done}, .number = number, .table = table};
    storage_submit(storage, &self.operation, sizeof self);
}

struct reading_published {
    struct operation operation;
    struct published_query *query;
};

static bool read_published(struct operation *operation, struct store *store, struct error *error)
{
    (void)error;
    struct published_query *query = ((struct reading_published *)operation)->query;
    char *text = store_read_published(store, query->number, &query->previous);
    query->table = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    return true;
}

void storage_read_published(struct storage *storage, struct published_query *query,
                            struct completion done)
{
    struct reading_published self = {.operation = {.run = read_published, .done = done},
                                     .query = query};
    storage_submit(storage, &self.operation, sizeof self);
}
