/* Rival: nobody is told what the others have taken, but their places give it away. An ember is not
 * burning where a rival has stood, and one to which a rival is nearer will likely be gone. */
#include "engine/strategies/embers/seeker.h"

/* The share of its value that an ember loses if rivals are nearer to all of its tiles. */
static const double LOSS_TO_RIVALS = 0.7;

static void watch_rivals(const struct agent *agent, struct seeker *seeker)
{
    const struct known_map *map = agent->map;
    struct point places[OTHERS_MAX];
    int count = 0;
    for (int i = 0; i < map->rival_count && !map->is_alone; i++)
        if (known_map_contains(map, map->rivals[i].at))
            places[count++] = map->rivals[i].at;
    survey_run(&seeker->from_rivals, agent, seeker->guesses, places, count);

    for (int i = 0; i < seeker->dossiers.count; i++) {
        struct dossier *dossier = &seeker->dossiers.items[i];
        /* One that has only just lit up under a rival is not taken yet. */
        for (int rival = 0; rival < count && dossier->opened < map->turn; rival++)
            dossier_rule_out(dossier, places[rival]);
    }
}

static double appraise_against_rivals(const struct seeker *seeker, const struct prospect *prospect)
{
    const struct dossier *dossier = prospect->dossier;
    int reachable = 0;
    int theirs = 0;
    for (size_t i = 0; i < dossier->candidate_count; i++) {
        int steps = survey_steps(&seeker->from_me, dossier->candidates[i]);
        if (steps == OUT_OF_REACH)
            continue;
        reachable++;
        theirs += survey_steps(&seeker->from_rivals, dossier->candidates[i]) < steps;
    }
    return appraise_by_value(seeker, prospect) * (1 - LOSS_TO_RIVALS * theirs / reachable);
}

static enum direction choose(struct agent *agent)
{
    struct seeker *seeker = seeker_look(agent);
    watch_rivals(agent, seeker);
    narrow_candidates(seeker);
    if (!aim_at_best_ember(seeker, appraise_against_rivals))
        aim_at_stalest_tile(seeker);
    return seeker_step(seeker);
}

const struct strategy strategy_rival = {
    .name = "rival",
    .help = "as value, but leaves alone what a rival has taken or is nearer to",
    .choose = choose,
    SEEKER_STRATEGY,
};
