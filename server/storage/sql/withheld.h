/* What decides who may see a stored round. */
#ifndef STORAGE_SQL_WITHHELD_H
#define STORAGE_SQL_WITHHELD_H

#include "server/storage/records.h"
#include "server/storage/sql/store.h"

/* A new object: for the key of each round of a contest that is not published, that contest. */
json_t *store_unpublished_rounds(struct store *store);

/* Takes from these rows of a rounds event all that they say of how a player did in such a round. */
void store_withhold_results(struct store *store, json_t *rows);

/* All but the walls. False unless the round has its replay still. */
bool store_find_past_round(struct store *store, const char *key, struct past_round *round);

/* Whether it played in that round. A guest who had its name before it was made does not count. */
bool store_account_played(struct store *store, const char *round_key, const struct name *account);

#endif
