#include "server/storage/sql/contests.h"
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
    storage_submit_read(storage, &self.operation, sizeof self);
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

static void cut_to_page(json_t *table, int offset)
{
    const json_t *all = json_object_get(table, "rows");
    struct page page = page_at(offset, (int)json_array_size(all));
    json_t *rows = json_array();
    for (int i = page.offset; i < page.offset + page.count; i++)
        json_array_append(rows, json_array_get(all, (size_t)i));
    json_object_set_new(page_to_json(table, page), "rows", rows);
}

static bool read_published(struct operation *operation, struct store *store, struct error *error)
{
    (void)error;
    struct published_query *query = ((struct reading_published *)operation)->query;
    int previous = 0;
    char *text = store_read_published(store, query->number, &previous);
    json_t *table = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    query->fields = table ? table : must(json_object());
    cut_to_page(query->fields, query->offset);
    if (previous > 0)
        json_object_set_new(query->fields, "previous", json_integer(previous));
    return true;
}

void storage_read_published(struct storage *storage, struct published_query *query,
                            struct completion done)
{
    struct reading_published self = {.operation = {.run = read_published, .done = done},
                                     .query = query};
    storage_submit_read(storage, &self.operation, sizeof self);
}
