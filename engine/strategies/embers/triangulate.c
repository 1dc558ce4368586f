/* Triangulate: each distance puts an ember on a ring, and the rings of a few steps cross in only a
 * few tiles. dossier.c keeps those. This goes for the ember whose tiles are nearest. */
#include "engine/strategies/embers/seeker.h"

void narrow_candidates(struct seeker *seeker)
{
    for (int i = 0; i < seeker->dossiers.count; i++)
        dossier_narrow(&seeker->dossiers.items[i], seeker->map);
}

/* False if none of its candidates can be reached. */
static bool size_up(const struct survey *survey, const struct dossier *dossier,
                    struct prospect *prospect)
{
    int fewest = OUT_OF_REACH;
    int count = 0;
    double sum = 0;
    for (size_t i = 0; i < dossier->candidate_count; i++) {
        int steps = survey_steps(survey, dossier->candidates[i]);
        if (steps == OUT_OF_REACH)
            continue;
        count++;
        sum += steps;
        if (steps < fewest) {
            fewest = steps;
            prospect->nearest = dossier->candidates[i];
        }
    }
    prospect->dossier = dossier;
    prospect->steps = sum / int_max(count, 1);
    return count > 0;
}

bool aim_at_best_ember(struct seeker *seeker, appraisal *appraise)
{
    double best = 0;
    for (int i = 0; i < seeker->dossiers.count; i++) {
        struct prospect prospect = {0};
        if (!size_up(&seeker->from_me, &seeker->dossiers.items[i], &prospect))
            continue;
        double appeal = appraise(seeker, &prospect);
        if (appeal > best) {
            best = appeal;
            seeker->goal = prospect.nearest;
            seeker->quarry = prospect.dossier;
        }
    }
    return seeker->quarry != NULL;
}

static double appraise_by_nearness(const struct seeker *seeker, const struct prospect *prospect)
{
    (void)seeker;
    return 1 / (prospect->steps + 1);
}

static enum direction choose(struct agent *agent)
{
    struct seeker *seeker = seeker_look(agent);
    narrow_candidates(seeker);
    if (!aim_at_best_ember(seeker, appraise_by_nearness))
        aim_at_stalest_tile(seeker);
    return seeker_step(seeker);
}

const struct strategy strategy_triangulate = {
    .name = "triangulate",
    .help = "in embers, works out where each may be, and goes for the nearest",
    .choose = choose,
    SEEKER_STRATEGY,
};
