/* What came of building a submission and playing it. Submissions with the same files share one. */
#ifndef GRADE_TRIAL_H
#define GRADE_TRIAL_H

#include "client/arena/maze_series.h"
#include "client/arena/scorecard.h"
#include "client/submissions/submissions.h"

enum {
    WORST_MAZES = 3,  /* whose moves are kept */
    SHOWN_FAULTS = 5, /* whose standard error is kept */
};

/* Set submission and zero the rest. Its strings may be NULL, and are safe on a terminal. */
struct trial {
    const struct submission *submission;
    const struct recipe_need *lack; /* if this machine cannot build or run it */
    bool is_done;

    char *build_output;
    char *build_fault; /* a sentence; then nothing was played */
    bool is_build_overrun;
    char *notice; /* the first thing that the runner had to say of it */
    struct scorecard card;
    char moves_digest[HASH_SIZE]; /* of every move in every maze; empty if it made none */
};

/* Takes in one of workshop_try's reports, or of trial_to_reports'. */
void trial_take(struct trial *trial, const json_t *report);
/* The same, and false if the worker says that it could not start something. */
bool trial_hear(struct trial *trial, const json_t *report, struct error *error);
/* After the last report. Lets go of what no feedback will show. */
void trial_close(struct trial *trial, const struct maze_series *series);
json_t *trial_to_reports(const struct trial *trial); /* a new array */
void trial_release(struct trial *trial);             /* it may then be taken in afresh */

/* Whether it failed to build, or in every maze, and within the limits: as for want of a library. */
bool trial_may_be_machines_fault(const struct trial *trial);
double trial_score(const struct trial *trial, const struct maze_series *series, int maze);
/* Of those in which it moved and missed par, the worst first. Returns how many there are. */
int trial_worst_mazes(const struct trial *trial, const struct maze_series *series,
                      int mazes[WORST_MAZES]);
/* Adds a few sentences on what went wrong, if anything did. */
void trial_explain(const struct trial *trial, struct buffer *reason);

#endif
