/* The replay files of a data folder. But for opening and reading, this is for the disk's thread.
 *
 * A replay grows in recording/, is synced, gets its row, and only then moves to replays/. So after
 * a crash each file in recording/ either has a row and belongs in replays/, or has none and is
 * waste. */
#ifndef STORAGE_REPLAY_FOLDER_H
#define STORAGE_REPLAY_FOLDER_H

#include "server/storage/sqlite/store.h"

/* Set the first three, and borrow them. */
struct replay_folder {
    const char *path; /* of the data folder */
    struct store *store;
    int64_t cap; /* in bytes */

    int64_t bytes;
};

/* Makes its folders, and tidies up after a crash. False with errno set. */
bool replay_folder_open(struct replay_folder *replays);
/* A descriptor of a finished replay, or -1 with errno set. */
int replay_folder_read(const struct replay_folder *replays, const char *key);

/* Where a round's replay grows. The caller frees it. */
char *replay_folder_growing_path(const struct replay_folder *replays, const char *key);
/* Makes the names of the growing replays safe. Returns an errno, or 0. */
int replay_folder_sync(const struct replay_folder *replays);
/* A growing replay is either moved to its place or removed. */
bool replay_folder_keep(const struct replay_folder *replays, const char *key);
void replay_folder_discard(const struct replay_folder *replays, const char *key);
/* Counts that many more bytes, and removes the oldest replays until the rest fit the cap. */
void replay_folder_prune(struct replay_folder *replays, int64_t added);

#endif
