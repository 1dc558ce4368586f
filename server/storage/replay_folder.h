/* The replay files of a data folder. Keeping and pruning are for the disk's thread, and the rest
 * suits any.
 *
 * A replay grows in recording/, is synced, gets its row, and only then moves to replays/. So after
 * a crash each file in recording/ either has a row and belongs in replays/, or has none and is
 * waste.
 *
 * With a shared store, a replay grows in scratch/ and goes into the transaction of its row. */
#ifndef STORAGE_REPLAY_FOLDER_H
#define STORAGE_REPLAY_FOLDER_H

#include "engine/replay/replay.h"
#include "server/storage/sql/store.h"

#define GROWING_REPLAYS "recording"
#define SHARED_GROWING_REPLAYS "scratch" /* apart, since recording/ may be a mazed.db's */
#define FINISHED_REPLAYS "replays"
#define REPLAY_ENDING ".jsonl"

/* Set the first three, and borrow them. */
struct replay_folder {
    const char *path; /* of the data folder */
    struct store *store;
    int64_t cap; /* in bytes */

    int64_t bytes;
    bool needs_survey; /* the files may not be those that the database has counted */
};

/* Makes its folders, and tidies up after a crash. False with errno set. */
bool replay_folder_open(struct replay_folder *replays);
/* False unless the name of a file is KEY.jsonl. */
bool replay_folder_key_of(const char *name, char key[REPLAY_KEY_SIZE]);
/* A descriptor of a finished replay, or -1 with errno set. */
int replay_folder_read(const struct replay_folder *replays, const char *key);
/* replay_reading.c: the same, wherever it is kept. In a transaction of store, if that is shared. */
int replay_folder_fetch(const struct replay_folder *replays, struct store *store, const char *key);

/* Where a round's replay grows, in a folder that is made again if it has gone. The caller frees it.
 */
char *replay_folder_growing_path(const struct replay_folder *replays, const char *key);
/* Makes the names of the growing replays safe. Returns an errno, or 0. */
int replay_folder_sync(const struct replay_folder *replays);
/* A growing replay is either moved to its place or removed. */
bool replay_folder_keep(struct replay_folder *replays, const char *key);
void replay_folder_discard(const struct replay_folder *replays, const char *key);
void replay_folder_remove(const struct replay_folder *replays,
                          const char *key); /* a finished one */

/* replay_cap.c */
/* Counts that many more bytes, and removes replays until the rest fit the cap. If that takes very
 * many, it leaves some for the next call. */
void replay_folder_prune(struct replay_folder *replays, int64_t added);
/* For the start: counts the files that are there, and takes its time. */
void replay_folder_prune_all(struct replay_folder *replays);

#endif
