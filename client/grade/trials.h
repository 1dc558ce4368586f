/* The trials of a class. Each is kept in the cache as it ends, under a hash of all that decides it,
 * so that a later run plays only what has changed. */
#ifndef GRADE_TRIALS_H
#define GRADE_TRIALS_H

#include "client/arena/workers.h"
#include "client/grade/out_folder.h"
#include "client/grade/trial.h"
#include "client/grade/workshop.h"

/* Zeroed memory has none. */
struct trials {
    struct trial *items; /* in the order of their digests */
    size_t count;
    size_t cached, played; /* so far */
};

/* One for each set of files that is understood. Borrows submissions. */
void trials_plan(struct trials *trials, const struct submissions *submissions);
/* Sets each one's lack, and prints how to mend it. */
void trials_find_lacks(struct trials *trials, const struct workshop *workshop);
/* conditions is all that decides a trial, beside its files. */
enum tasks_end trials_run(struct trials *trials, const struct workshop *workshop,
                          const struct out_folder *folder, const json_t *conditions,
                          int stop_signals, struct error *error);
void trials_release(struct trials *trials);

/* NULL if submission is NULL or not understood. */
const struct trial *trials_find(const struct trials *trials, const struct submission *submission);

#endif
