/* Value: a big, young ember is worth a longer walk, and one that will be out is worth none. */
#include "engine/strategies/embers/seeker.h"

enum {
    STEPS_AT_LEAST = 8 /* added to every way, or any cinder next door would win */
};

double appraise_by_value(const struct seeker *seeker, const struct prospect *prospect)
{
    (void)seeker;
    const struct ember_view *ember = &prospect->dossier->ember;
    double worth_on_arrival = ember->worth - ember->size * prospect->steps;
    return worth_on_arrival / (prospect->steps + STEPS_AT_LEAST);
}

static enum direction choose(struct agent *agent)
{
    struct seeker *seeker = seeker_look(agent);
    narrow_candidates(seeker);
    if (!aim_at_best_ember(seeker, appraise_by_value))
        aim_at_stalest_tile(seeker);
    return seeker_step(seeker);
}

const struct strategy strategy_value = {
    .name = "value",
    .help = "as triangulate, but goes for the most worth for each step",
    .choose = choose,
    SEEKER_STRATEGY,
};
