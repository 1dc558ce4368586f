#include "server/storage/sql/records.h"
#include "server/storage/sql/withheld.h"
#include "server/storage/state.h"
#include "server/storage/walls_digest.h"

#include <string.h>

struct reading {
    struct operation operation;
    struct scores_query *scores;
    struct rounds_query *rounds;
};

static void choose_board(struct store *store, struct board *board, const struct board *preferred)
{
    if (*preferred->room.key && store_has_board(store, preferred))
        *board = *preferred;
}

static bool read_scores(struct operation *operation, struct store *store, struct error *error)
{
    (void)error;
    struct scores_query *query = ((struct reading *)operation)->scores;
    choose_board(store, &query->board, &query->preferred);
    query->page =
        store_read_scores(store, &query->board, query->is_by_contested, query->offset, query->rows);
    return true;
}

void storage_read_scores(struct storage *storage, struct scores_query *query,
                         struct completion done)
{
    struct reading self = {.operation = {.run = read_scores, .done = done}, .scores = query};
    storage_submit_read(storage, &self.operation, sizeof self);
}

bool storage_no_such_replay(struct error *error)
{
    return fail(error, ERROR_NO_SUCH_REPLAY,
                "No replay has that key. A round has one once it has ended, if it was saved.");
}

static bool may_see_replay(struct store *store, struct rounds_query *query, struct error *error)
{
    const char *code_hash = query->round.code_hash;
    if (!store_find_past_round(store, query->key, &query->round))
        return storage_no_such_replay(error);
    return !*code_hash || query->is_admin || strcmp(code_hash, query->board.code_hash) == 0 ||
           fail_slowly(error, ERROR_FORBIDDEN,
                       "That round was in a private room, and needs its code.") ||
           advise(error, ADVICE_GIVE_CODE);
}

static bool read_rounds(struct operation *operation, struct store *store, struct error *error)
{
    struct rounds_query *query = ((struct reading *)operation)->rounds;
    if (*query->key && !may_see_replay(store, query, error))
        return false;
    if (query->wants_walls &&
        !walls_digest_of_replay(
            replay_folder_fetch(&operation->storage->replays, store, query->key),
            query->round.walls))
        return fail(error, ERROR_NO_SUCH_REPLAY, "The replay cannot be read.");
    query->has_played = *query->own.key && store_account_played(store, query->key, &query->own);
    choose_board(store, &query->board, &query->preferred);
    store_read_rounds(store, query);
    if (!query->is_admin && !*query->key)
        store_withhold_results(store, query->rounds);
    return true;
}

void storage_read_rounds(struct storage *storage, struct rounds_query *query,
                         struct completion done)
{
    struct reading self = {.operation = {.run = read_rounds, .done = done}, .rounds = query};
    storage_submit_read(storage, &self.operation, sizeof self);
}
