/* The built-in bots' ways of choosing a move. A new one is a file here and a row in strategy.c. */
#ifndef BOTS_STRATEGY_H
#define BOTS_STRATEGY_H

#include "client/lib/chart.h"

/* A strategy at work on one chart. */
struct pilot;

struct strategy;

const struct strategy *strategy_at(size_t index); /* NULL past the last; the first is the default */
const struct strategy *strategy_find(const char *name);
const char *strategy_name(const struct strategy *strategy);

/* Borrows chart, and may set its on_change. It may take over in the middle of a round, and copes
 * with new rounds, resuming, and moves that somebody else made. Equal seeds give equal play. */
struct pilot *pilot_new(const struct strategy *strategy, struct chart *chart, uint64_t seed);
void pilot_free(struct pilot *pilot); /* accepts NULL */

/* The answer to the chart's latest view. */
enum direction pilot_choose(struct pilot *pilot);

#endif
