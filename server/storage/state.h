/* What the files of this folder share. */
#ifndef STORAGE_STATE_H
#define STORAGE_STATE_H

#include "server/storage/data_folder.h"
#include "server/storage/replay_folder.h"
#include "server/storage/storage.h"

#define DATABASE_IS_AWAY "the database is away"

struct storage {
    struct jobs *jobs;
    struct log *log;
    struct timers *timers; /* NULL unless it is shared */
    struct data_folder data;
    struct replay_folder replays; /* its path is NULL without a data folder */
    struct saving *saving;
    int rewrites_logged;

    /* Of a node. */
    int64_t fence;
    struct store *listener; /* NULL unless it is shared */
    int news_descriptor;

    bool is_failing, is_away;
    struct timer retry_timer;
    int64_t guests_growing_bytes; /* of the replays of their running rounds */
};

/* The first member of whatever an operation needs, which is allocated, and freed after done. */
struct operation {
    /* On another thread. Inside a transaction, unless it has its own way to be whole. */
    bool (*run)(struct operation *operation, struct store *store, struct error *error);
    bool needs_no_transaction;
    bool needs_no_lock; /* though it is the writer's: see store_lock */
    struct completion done;
    bool has_more; /* a read sets it, to be run again in a new transaction when others have had a
                      turn */

    struct storage *storage;
    int64_t fence;
    struct job job;
    bool is_standing_aside, has_succeeded, is_away;
    struct error error;
};

/* operations.c: these copy size bytes of operation. A read is not run at all if it is called off.
 */
void storage_submit(struct storage *storage, const struct operation *operation, size_t size);
void storage_submit_read(struct storage *storage, const struct operation *operation, size_t size);

/* storage.c: on the game thread, after any work of the writer. */
void storage_log_repairs(struct storage *storage);

/* outage.c: on the game thread. From the first until the second, saves are tried again and again.
 */
void storage_note_away(struct storage *storage, const struct error *cause);
void storage_note_back(struct storage *storage);

/* saving.c: starts a commit of the saves that wait, if there are any. */
void storage_commit_saves(struct storage *storage);

/* recording.c, for saving.c. On the disk's thread: writes the rest of the replay, and syncs it.
 * Returns an errno, or 0 with its size in *bytes. */
int recording_write_end(struct recording *recording, const struct result *result, int64_t *bytes);
void recording_free(struct recording *recording); /* accepts NULL */

#endif
