/* The rows of ladders and cups, between store_begin and store_commit. */
#ifndef STORAGE_SQL_LADDERS_H
#define STORAGE_SQL_LADDERS_H

#include "server/storage/records.h"
#include "server/storage/sql/store.h"

/* ladders.c */
void store_open_ladder(struct store *store, struct ladder_opening *opening);
/* Rates it too, from the ratings that are stored, so that the two cannot disagree. */
void store_add_match(struct store *store, const struct board *board,
                     const struct match_record *match);
void store_end_season(struct store *store, struct season_end *end);
/* The id of that season, or with 0 of the latest. 0 if there is none. */
int64_t store_find_season(struct store *store, const struct board *board, int number);

/* ladder_lists.c: a new object with the fields of the reply, or NULL without such a season. */
json_t *store_read_ladder(struct store *store, const struct ladder_query *query);

/* cups.c */
void store_put_cup(struct store *store, const struct cup_record *cup);
bool store_has_cup(struct store *store, int number);
bool store_read_cup(struct store *store, int number, struct cup_reader reader, struct error *error);

#endif
