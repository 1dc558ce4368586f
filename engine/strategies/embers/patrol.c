/* Patrol: embers light up on tiles that were empty before, so it pays to look again. */
#include "engine/strategies/embers/seeker.h"

enum {
    STALE_TURNS = 120,   /* an ember's usual life: a look that is older tells nothing */
    STEPS_AT_LEAST = 10, /* added to every way, or the tile next door would always win */
};

bool aim_at_seen_ember(struct seeker *seeker)
{
    const struct ember_list *seen = &seeker->map->seen_embers;
    int fewest = OUT_OF_REACH;
    for (const struct ember_view *ember = seen->items; ember < seen->items + seen->count; ember++) {
        if (known_map_contains(seeker->map, ember->at) &&
            survey_steps(&seeker->from_me, ember->at) < fewest) {
            fewest = survey_steps(&seeker->from_me, ember->at);
            seeker->goal = ember->at;
        }
    }
    return fewest != OUT_OF_REACH;
}

static double turns_unseen(const struct seeker *seeker, struct point at)
{
    int64_t lit_until = *seeker_lit_until(seeker, at);
    int64_t turns = seeker->map->turn + 1 - lit_until;
    return lit_until == 0 || turns > STALE_TURNS ? STALE_TURNS : (double)turns;
}

void aim_at_stalest_tile(struct seeker *seeker)
{
    const struct survey *survey = &seeker->from_me;
    double best = 0;
    for (const struct point *at = survey->tiles; at < survey->tiles + survey->count; at++) {
        double appeal = turns_unseen(seeker, *at) / (survey_steps(survey, *at) + STEPS_AT_LEAST);
        if (appeal > best) {
            best = appeal;
            seeker->goal = *at;
        }
    }
}

static enum direction choose(struct agent *agent)
{
    struct seeker *seeker = seeker_look(agent);
    if (!aim_at_seen_ember(seeker))
        aim_at_stalest_tile(seeker);
    return seeker_step(seeker);
}

const struct strategy strategy_patrol = {
    .name = "patrol",
    .help = "in embers, takes what it sees, and goes where it has not looked for long",
    .choose = choose,
    SEEKER_STRATEGY,
};
