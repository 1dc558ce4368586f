#include "server/storage/sql/withheld.h"

#include "base/memory.h"
#include "server/storage/sql/database.h"
#include "server/storage/sql/records.h"

/* It hops from maze to maze in the primary key, and so reads one score of each. */
json_t *store_unpublished_rounds(struct store *store)
{
    struct row *row = database_query(
        store,
        "WITH RECURSIVE mazes(number, place) AS ("
        "    SELECT number, CAST(0 AS BIGINT) FROM contests WHERE published IS NULL UNION ALL"
        "    SELECT number, (SELECT min(maze) FROM contest_scores"
        "        WHERE contest = number AND maze > place) FROM mazes WHERE place IS NOT NULL)"
        "SELECT number, (SELECT round_key FROM contest_scores"
        "    WHERE contest = number AND maze = place LIMIT 1) FROM mazes WHERE place > 0",
        "");
    json_t *rounds = must(json_object());
    while (database_row(store, row))
        json_object_set_new(rounds, database_text(row, 1), json_integer((int)database_int(row, 0)));
    return rounds;
}

void store_withhold_results(struct store *store, json_t *rows)
{
    static const char *const telling[] = {"first", "winners", "won_by", "player"};
    json_t *unpublished = store_unpublished_rounds(store);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (!json_object_get(unpublished, json_string_value(json_object_get(row, "key"))))
            continue;
        for (size_t j = 0; j < COUNT_OF(telling); j++)
            json_object_del(row, telling[j]);
        json_object_set_new(row, "withheld", json_true());
    }
    json_decref(unpublished);
}

bool store_find_past_round(struct store *store, const char *key, struct past_round *round)
{
    bool is_found = false;
    struct row *row = database_query(store,
                                     "SELECT room_key, code_hash, seed, round, width, height "
                                     "FROM rounds WHERE key = ? AND replay_bytes > 0",
                                     "s", key);
    for (; database_row(store, row); is_found = true) {
        const char *filed = database_text(row, 0);
        *round = (struct past_round){.is_guests = *filed == *GUESTS_MARK,
                                     .number = (int)database_int(row, 3),
                                     .width = (int)database_int(row, 4),
                                     .height = (int)database_int(row, 5)};
        snprintf(round->room_key, sizeof round->room_key, "%s", filed + round->is_guests);
        snprintf(round->code_hash, sizeof round->code_hash, "%s", database_text(row, 1));
        snprintf(round->seed, sizeof round->seed, "%s", database_text(row, 2));
    }
    if (!is_found)
        return false;
    json_t *unpublished = store_unpublished_rounds(store);
    round->unpublished_contest = (int)json_integer_value(json_object_get(unpublished, key));
    json_decref(unpublished);
    return true;
}

#define ACCOUNT_PLAYED(folded)                                                                     \
    "SELECT 1 FROM rounds CROSS JOIN results WHERE results.round = id AND rounds.key = ?1 "        \
    "AND ended >= (SELECT created FROM accounts WHERE key = ?3) AND " folded("name") " = " folded( \
        "?2")

bool store_account_played(struct store *store, const char *round_key, const struct name *account)
{
    return database_number(store, database_query(store, WITHOUT_CASE(store, ACCOUNT_PLAYED), "sss",
                                                 round_key, account->text, account->key));
}
