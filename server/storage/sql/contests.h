/* The rows of contests, between store_begin and store_commit. */
#ifndef STORAGE_SQL_CONTESTS_H
#define STORAGE_SQL_CONTESTS_H

#include "server/storage/records.h"
#include "server/storage/sql/store.h"

/* Adds the contest, or brings its state and restarts up to date. */
void store_put_contest(struct store *store, const struct contest_record *contest);
bool store_has_contest(struct store *store, int number);
void store_remove_contest(struct store *store, int number);
/* The latest that is not later than number; false if there is none. The caller frees its plan. */
bool store_latest_contest(struct store *store, int number, struct contest_record *contest);

void store_add_contest_score(struct store *store, int contest, const struct contest_score *score);
void store_each_contest_score(struct store *store, int contest,
                              void (*visit)(void *context, const struct contest_score *score),
                              void *context);

void store_put_roster_row(struct store *store, int contest, int place,
                          const struct roster_row *row);
void store_each_roster_row(struct store *store, int contest,
                           void (*visit)(void *context, const char *name, const char *details),
                           void *context);

/* table is the JSON that anybody may see; NULL withdraws it. */
void store_publish_contest(struct store *store, int contest, const char *table);

/* The latest published table that is not later than contest, for the caller to free, or NULL.
 * *previous is the number of the one before that, or 0. */
char *store_read_published(struct store *store, int contest, int *previous);

#endif
