/* Builds a submission and plays it, inside a worker. Its files travel as a tar archive in memory,
 * from the download to the build and from there to each start, so a confined one touches no disk.
 */
#ifndef GRADE_WORKSHOP_H
#define GRADE_WORKSHOP_H

#include "client/arena/maze_series.h"
#include "client/submissions/submissions.h"

struct workshop {
    const struct maze_series *series;
    const struct sandbox *sandbox; /* NULL to confine nothing */
    const char *scratch;           /* a folder for those that are not confined */
};

/* Reports {"build_output", "build_fault", "build_overrun"}, and then as play_program does. */
void workshop_try(const struct workshop *workshop, const struct submission *submission,
                  FILE *reports);
/* The first thing that the recipe needs and would not find, or NULL. */
const struct recipe_need *workshop_lack(const struct workshop *workshop,
                                        const struct recipe *recipe);

#endif
