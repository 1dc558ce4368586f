/* Reading and writing rows, between store_begin and store_commit. */
#ifndef STORAGE_SQL_RECORDS_H
#define STORAGE_SQL_RECORDS_H

#include "server/storage/records.h"
#include "server/storage/sql/store.h"

/* Before the room_key of a guest's room. No name has it. */
#define GUESTS_MARK "+"

#include <stdio.h>

bool store_has_account(struct store *store, const char *key);
/* Adds the account, or replaces its token and details. */
void store_put_account(struct store *store, const struct account_record *account);
void store_set_account_details(struct store *store, const char *key, const char *details);
void store_each_account(struct store *store,
                        void (*visit)(void *context, const struct account_record *account),
                        void *context);

/* replay_bytes is 0 without a replay. */
void store_add_round(struct store *store, const struct round_record *round, int64_t replay_bytes);

/* Whether any round has been filed there. */
bool store_has_board(struct store *store, const struct board *board);

/* A page of the leaderboard, best first. */
struct page store_read_scores(struct store *store, const struct board *board, bool is_by_contested,
                              int offset, struct score_row rows[PAGE_MAX]);

/* Fills in its results, and asks for no code. */
void store_read_rounds(struct store *store, struct rounds_query *query);

/* False unless there is such a round, and it still has its replay. */
bool store_find_replay(struct store *store, const char *key, char code_hash[HASH_SIZE]);

/* Zeroed at first, but for is_hosts_only. */
struct export_cursor {
    bool is_hosts_only; /* guests' rooms of the name do not stand in for the host's */
    bool has_begun;
    int64_t after, last; /* ids of rounds */
};

/* Writes the next slice of CSV, with a row for each player of each round, oldest first. True if
 * there is more. Rounds that end after the first call are left out. A NULL room_key means every
 * room. */
bool store_export(struct store *store, const char *room_key, struct export_cursor *cursor,
                  FILE *out);

#endif
