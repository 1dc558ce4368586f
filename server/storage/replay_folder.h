/* The database and the replays of one server.
 *
 * A replay grows in recording/, is synced, gets its row, and only then moves to replays/. So after
 * a crash each file in recording/ either has a row and belongs in replays/, or has none and is
 * waste. */
#ifndef STORAGE_REPLAY_FOLDER_H
#define STORAGE_REPLAY_FOLDER_H

#include "base/jobs.h"
#include "base/log.h"
#include "server/storage/sqlite/records.h"

/* Set the first five, which it borrows, and zero the rest. */
struct archive {
    struct store *store;
    const char *folder; /* NULL: no replays, and nothing is said to be saved */
    int64_t replay_cap; /* in bytes */
    struct jobs *jobs;
    struct log *log;

    bool is_failing;
    bool is_committing;
    struct list finished; /* recordings that wait for the next commit */
    int64_t queued_bytes;
    int64_t replay_bytes; /* the disk jobs' own */
};

/* Makes its folders, and tidies up after a crash. */
bool archive_open(struct archive *archive, struct error *error);

/* Where a round's replay is, or would be. The caller frees these. */
char *archive_growing_path(const struct archive *archive, const char *key);
char *archive_replay_path(const struct archive *archive, const char *key);

/* The rest is for disk jobs. */

/* Makes the names of the growing replays safe. Returns an errno, or 0. */
int archive_sync(const struct archive *archive);
/* A growing replay is either moved to its place or removed. */
bool archive_shelve(const struct archive *archive, const char *key);
void archive_discard(const struct archive *archive, const char *key);
/* Counts that many more bytes, and removes the oldest replays until the rest fit the cap. */
void archive_prune(struct archive *archive, int64_t added);

#endif
