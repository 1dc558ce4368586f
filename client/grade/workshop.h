/* Builds a submission and plays it, inside a worker. Its files travel as a tar archive in memory,
 * from the download to the build and from there to each start, so a confined one touches no disk.
 */
#ifndef GRADE_WORKSHOP_H
#define GRADE_WORKSHOP_H

#include "client/arena/contestant.h"
#include "client/arena/maze_series.h"
#include "client/submissions/submissions.h"

#define NO_SANDBOX_ADVICE \
    "Or pass --no-sandbox, with which the submissions can do whatever you can.\n"

struct workshop {
    const char *command; /* "maze grade", for messages */
    const struct maze_series *series;
    const struct sandbox *sandbox; /* NULL to confine nothing */
    const char *scratch;           /* a folder for those that are not confined */
};

/* A submission, and the place that it is built in and started from. */
struct workpiece {
    const struct submission *submission;
    int products; /* an empty file, for the archive that is started */
    int number;   /* of its folder in scratch, which no other at work may have */
};

/* Fills products, reports {"build_output", "build_fault", "build_overrun"}, and then as
 * play_program does. */
void workshop_try(const struct workshop *workshop, const struct workpiece *piece, FILE *reports);

/* One that has been built, ready to be started any number of times. */
struct workshop_program;
struct workshop_program *workshop_open(const struct workshop *workshop,
                                       const struct workpiece *piece);
const struct program_entry *workshop_entry(const struct workshop_program *program);
void workshop_close(struct workshop_program *program); /* accepts NULL */

/* The first thing that the recipe needs and would not find, or NULL. */
const struct recipe_need *workshop_lack(const struct workshop *workshop,
                                        const struct recipe *recipe);

#endif
