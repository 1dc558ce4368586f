#include "server/storage/sql/ladders.h"
#include "server/storage/state.h"

struct ladder_operation {
    struct operation operation;
    struct ladder_opening *opening;
    struct season_end *end;
    struct ladder_query *query;
};

static bool run(struct operation *operation, struct store *store, struct error *error)
{
    (void)error;
    const struct ladder_operation *self = (struct ladder_operation *)operation;
    if (self->opening)
        store_open_ladder(store, self->opening);
    else if (self->end)
        store_end_season(store, self->end);
    else
        self->query->fields = store_read_ladder(store, self->query);
    return true;
}

static void submit(struct storage *storage, struct ladder_operation self, struct completion done)
{
    self.operation = (struct operation){.run = run, .done = done};
    if (self.query)
        storage_submit_read(storage, &self.operation, sizeof self);
    else
        storage_submit(storage, &self.operation, sizeof self);
}

void storage_open_ladder(struct storage *storage, struct ladder_opening *opening,
                         struct completion done)
{
    submit(storage, (struct ladder_operation){.opening = opening}, done);
}

void storage_end_season(struct storage *storage, struct season_end *end, struct completion done)
{
    submit(storage, (struct ladder_operation){.end = end}, done);
}

void storage_read_ladder(struct storage *storage, struct ladder_query *query,
                         struct completion done)
{
    submit(storage, (struct ladder_operation){.query = query}, done);
}

struct cup_reading {
    struct operation operation;
    int number;
    struct cup_reader reader;
};

static bool read_cup(struct operation *operation, struct store *store, struct error *error)
{
    const struct cup_reading *self = (struct cup_reading *)operation;
    return store_read_cup(store, self->number, self->reader, error);
}

void storage_read_cup(struct storage *storage, int number, struct cup_reader reader,
                      struct completion done)
{
    struct cup_reading self = {
        .operation = {.run = read_cup, .done = done}, .number = number, .reader = reader};
    storage_submit_read(storage, &self.operation, sizeof self);
}
