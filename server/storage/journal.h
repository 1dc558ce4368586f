/* The journal: what a server needs to go on where it stopped. Each room has entries of text, which
 * storage does not read. They are written in their turn among the room's results, so a round that
 * is saved leaves the journal in the same transaction, and can never count twice. */
#ifndef STORAGE_JOURNAL_H
#define STORAGE_JOURNAL_H

#include "server/storage/storage.h"

/* An entry's name ends with a slash. Its text is not empty, and holds no NUL. */
void journal_page_put(struct journal_page *page, const char *entry, const char *text);
/* Every entry whose name begins so. */
void journal_page_erase(struct journal_page *page, const char *prefix);

/* Takes over the page's changes, which wait for the next commit. False if the disk is so far behind
 * that they are dropped instead. */
bool storage_queue_journal(struct storage *storage, struct journal_page *page, bool is_guests);
/* Has all that is queued committed soon. */
void storage_commit_journal(struct storage *storage);
/* Whether any result or page is still on its way. While the database is away, no job may be. */
bool storage_is_saving(const struct storage *storage);

/* Sets *rooms, which is the caller's: an object of rooms, each an object of its entries in the
 * order of their names. Unless keys is NULL, only the rooms that it has the keys of. */
void storage_read_journal(struct storage *storage, const json_t *keys, json_t **rooms,
                          struct completion done);

#endif
