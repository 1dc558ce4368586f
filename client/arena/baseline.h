/* An earlier table, and whether the bots have got better since. */
#ifndef ARENA_BASELINE_H
#define ARENA_BASELINE_H

#include "client/arena/lineup.h"
#include "client/arena/maze_series.h"

/* What --json printed, for the caller to free; or NULL. options takes its settings, and borrows
 * them. */
json_t *baseline_read(const char *path, struct contest_options *options, struct error *error);
/* Whether it was played on the mazes of series, and by some bot of the lineup. */
bool baseline_check(const json_t *baseline, const struct maze_series *series,
                    const struct lineup *lineup, struct error *error);

/* A new array with a row for each bot that both have. table is ranked. */
json_t *baseline_compare(const json_t *baseline, const struct table *table,
                         const struct lineup *lineup);
void baseline_print(const json_t *comparison, FILE *out);

#endif
