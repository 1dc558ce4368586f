/* What the rest of this folder may ask of saving.c. */
#ifndef STORAGE_SAVING_H
#define STORAGE_SAVING_H

#include "server/storage/storage.h"

enum {
    BACKLOG_MOST_BYTES = 64 * 1024 * 1024 /* past this the disk is not keeping up */
};

struct saving *saving_new(struct storage *storage);
void saving_free(struct saving *saving); /* accepts NULL */

/* The bytes of replays and journals that are on their way to the disk. Guests' rooms have a count
 * of their own, so that they cannot use up the host's. */
int64_t *saving_backlog(struct saving *saving, bool is_guests);

/* While the database is away: sends what is held, or else an empty commit, to see if it is back. */
void saving_try_again(struct saving *saving);

/* What saving.c needs of the others. */

/* The replay is not written any further, and its round is not said to be saved. */
void recording_give_up(struct recording *recording);
struct store;
void journal_page_write(const struct journal_page *page, struct store *store);

#endif
