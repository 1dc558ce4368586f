/* What the bots for embers share. Each is the one before it plus one idea, so read them in this
 * order: patrol.c, warmer.c, triangulate.c, value.c, rival.c.
 *
 * Every turn a bot calls seeker_look, aims at a tile, and answers with seeker_step. */
#ifndef STRATEGIES_EMBERS_SEEKER_H
#define STRATEGIES_EMBERS_SEEKER_H

#include "engine/strategies/embers/dossier.h"
#include "engine/strategies/embers/survey.h"

struct seeker {
    const struct known_map *map;
    struct guesses guesses;
    struct survey from_me, from_rivals;
    struct dossiers dossiers;
    int64_t *lit_until; /* by tile: the turn after the last in which it was lit, or 0 */

    /* The plan for this turn. */
    struct point goal;            /* one that from_me has reached */
    const struct dossier *quarry; /* NULL on patrol */
};

/* The members that all of these strategies have alike. */
#define SEEKER_STRATEGY                                                              \
    .suits = SUITS_EMBERS, .own_mode = MODE_EMBERS, .stand_in = &strategy_collector, \
    .memory_size = sizeof(struct seeker), .begin = seeker_begin, .end = seeker_end,  \
    .draw = seeker_draw

void seeker_begin(struct agent *agent);
void seeker_end(struct agent *agent);
void seeker_draw(const struct agent *agent, struct sketch *sketch);

/* Takes in the latest view. The plan is then to stay. */
struct seeker *seeker_look(struct agent *agent);
/* The first step towards the goal. */
enum direction seeker_step(const struct seeker *seeker);

int64_t *seeker_lit_until(const struct seeker *seeker, struct point at);

/* What each rung hands up to the next. Those that return false have found nothing to aim at. */

/* patrol.c */
bool aim_at_seen_ember(struct seeker *seeker);
void aim_at_stalest_tile(struct seeker *seeker);

/* triangulate.c */
struct prospect {
    const struct dossier *dossier;
    double steps;         /* the mean over those of its candidates that can be reached */
    struct point nearest; /* of them */
};
/* How good an ember is to go for. Nothing at or below 0 is. */
typedef double appraisal(const struct seeker *seeker, const struct prospect *prospect);
void narrow_candidates(struct seeker *seeker);
bool aim_at_best_ember(struct seeker *seeker, appraisal *appraise);

/* value.c */
double appraise_by_value(const struct seeker *seeker, const struct prospect *prospect);

#endif
