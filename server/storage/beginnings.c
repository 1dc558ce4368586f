/* Two nodes may start a contest, or a cup, at once. Both then want the same number, and one gets
 * it.
 */
#include "server/storage/sql/contests.h"
#include "server/storage/sql/ladders.h"
#include "server/storage/state.h"

struct beginning {
    struct operation operation;
    struct contest_record contest;
    struct cup_record cup;
};

static bool add_contest(struct operation *operation, struct store *store, struct error *error)
{
    const struct contest_record *contest = &((struct beginning *)operation)->contest;
    if (store_has_contest(store, contest->number))
        return fail(error, ERROR_FORBIDDEN, CONTEST_IS_RUNNING);
    store_put_contest(store, contest);
    for (int i = 0; i < contest->score_count; i++)
        store_add_contest_score(store, contest->number, &contest->scores[i]);
    return true;
}

static bool add_cup(struct operation *operation, struct store *store, struct error *error)
{
    const struct cup_record *cup = &((struct beginning *)operation)->cup;
    if (store_has_cup(store, cup->number))
        return fail(error, ERROR_FORBIDDEN, CUP_IS_RUNNING);
    store_put_cup(store, cup);
    return true;
}

void storage_add_contest(struct storage *storage, const struct contest_record *contest,
                         struct completion done)
{
    struct beginning self = {.operation = {.run = add_contest, .done = done}, .contest = *contest};
    if (storage_is_shared(storage))
        storage_submit(storage, &self.operation, sizeof self);
    else
        storage_save_contest(storage, contest, done);
}

void storage_add_cup(struct storage *storage, const struct cup_record *cup, struct completion done)
{
    struct beginning self = {.operation = {.run = add_cup, .done = done}, .cup = *cup};
    if (storage_is_shared(storage))
        storage_submit(storage, &self.operation, sizeof self);
    else
        storage_save_cup(storage, cup, done);
}
