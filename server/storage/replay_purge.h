/* Taking a deleted account's name out of the replay files, a few at a time. */
#ifndef STORAGE_REPLAY_PURGE_H
#define STORAGE_REPLAY_PURGE_H

#include "server/storage/records.h"
#include "server/storage/replay_folder.h"
#include "server/storage/sql/replays.h"

#include <dirent.h>

/* Set the first two, which it borrows, and zero the rest. */
struct replay_purge {
    const struct replay_folder *replays;
    struct account_deletion *deletion;

    DIR *folder;                  /* NULL with a shared store */
    struct replay_entry latest;   /* that was looked at there */
    struct replay_entry *changes; /* a file that is removed has no bytes */
    size_t count, capacity;
};

/* On any one thread, in a transaction of reader. Call it again while it sets *has_more. */
bool replay_purge_go_on(struct replay_purge *purge, struct store *reader, bool *has_more,
                        struct error *error);
/* In a transaction: brings the ledger into line with what it has done, and in a shared store the
 * replays too. */
void replay_purge_write_ledger(const struct replay_purge *purge, struct store *writer);
void replay_purge_release(struct replay_purge *purge);

#endif
