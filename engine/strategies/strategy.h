/* The built-in bots' ways of choosing a move. A new one is a file here and a row in strategy.c. */
#ifndef STRATEGIES_STRATEGY_H
#define STRATEGIES_STRATEGY_H

#include "base/buffer.h"
#include "base/words.h"
#include "engine/events/known_map.h"
#include "engine/strategies/sketch.h"

/* A strategy at work on one map. */
struct agent;

struct strategy;

const struct strategy *strategy_at(size_t index); /* NULL past the last; the first is the default */
const struct strategy *strategy_find(const char *name);
/* For a name that was not found: adds them all to list, and offers each to guess. */
void strategy_names(struct buffer *list, struct guess *guess);
const char *strategy_name(const struct strategy *strategy);
const char *strategy_help(const struct strategy *strategy);
bool strategy_is_random(const struct strategy *strategy); /* the others only break ties by a seed */
/* Whether it is one of the yardsticks for that mode. Any strategy can play any mode. */
bool strategy_suits(const struct strategy *strategy, enum mode_id mode);

/* The seed that a --seed flag stands for. */
uint64_t agent_seed(const char *text);

/* Borrows map, and may set its on_change. It may take over in the middle of a round, and copes
 * with new rounds, resuming, and moves that somebody else made. Its play follows from the seed,
 * the round's number and what it sees. Seed 0 breaks ties in the order north, east, south, west. */
struct agent *agent_new(const struct strategy *strategy, struct known_map *map, uint64_t seed);
void agent_free(struct agent *agent); /* accepts NULL */

/* Whom to keep with in a quest, before all others. Copies the name. */
void agent_appoint_leader(struct agent *agent, const char *name);

/* The answer to the latest view. Its word lasts until the agent or the map is next used. */
struct action agent_choose(struct agent *agent);

/* Adds the thinking behind the latest choice, if the strategy has any to show. */
void agent_draw(const struct agent *agent, struct sketch *sketch);

#endif
