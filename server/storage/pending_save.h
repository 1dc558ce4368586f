/* A round, or what a match or a journal has to say, with its own copy of all that it needs. */
#ifndef STORAGE_PENDING_SAVE_H
#define STORAGE_PENDING_SAVE_H

#include "server/storage/sql/store.h"
#include "server/storage/storage.h"

struct pending_save {
    struct link link;
    struct completion done;
    struct recording *recording; /* NULL if there is no result, but only the rest of round */
    struct round_record round;
    struct buffer strings; /* of round.result */

    int64_t fence; /* of the lease under which it was played */
    bool is_retry;

    int64_t replay_bytes; /* 0 without a replay */
    int replay_problem;   /* an errno */
};

/* Takes over recording and the changes of round->journal. */
struct pending_save *pending_save_new(struct recording *recording, const struct round_record *round,
                                      struct completion done);
/* Whether it holds a contest's maze, which is too dear to lose; and a new one with that alone. */
bool pending_save_has_grades(const struct pending_save *save);
struct pending_save *pending_save_retry(const struct pending_save *save);
void pending_save_free(struct pending_save *save);
/* Whether it writes more than the journal, and so needs store_lock. */
bool pending_save_needs_lock(const struct pending_save *save);
/* On the disk's thread, inside a transaction. */
void pending_save_write_rows(const struct pending_save *save, struct store *store);

#endif
