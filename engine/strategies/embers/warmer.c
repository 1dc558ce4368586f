/* Warmer: plays hot and cold with the nearest ember. It goes on from where the distance was least,
 * but never to a tile that it has tried, and so finds its way round walls. */
#include "engine/strategies/embers/seeker.h"

enum {
    STEPS_PER_DISTANCE = 4 /* how far it will walk to go on from a tile that was 1 warmer */
};

/* NULL if none burns. */
static const struct dossier *nearest_ember(const struct dossiers *dossiers)
{
    const struct dossier *nearest = NULL;
    for (int i = 0; i < dossiers->count; i++)
        if (!nearest || dossiers->items[i].ember.distance < nearest->ember.distance)
            nearest = &dossiers->items[i];
    return nearest;
}

static void mark_tried(struct agent *agent, const struct dossier *dossier, bool is_tried)
{
    for (size_t i = 0; i < dossier->reading_count; i++)
        *agent_mark(agent, dossier->readings[i].from) = is_tried;
}

static bool aim_at_warmest_tile(struct agent *agent, struct seeker *seeker)
{
    const struct dossier *dossier = nearest_ember(&seeker->dossiers);
    if (!dossier)
        return false;
    int64_t least = INT64_MAX;
    mark_tried(agent, dossier, true);
    for (size_t i = 0; i < dossier->reading_count; i++) {
        const struct reading *reading = &dossier->readings[i];
        for (int way = 0; way < WAYS; way++) {
            struct point at = point_step(reading->from, agent->order[way]);
            if (!known_map_contains(agent->map, at) || *agent_mark(agent, at))
                continue;
            int steps = survey_steps(&seeker->from_me, at);
            int64_t cost = (int64_t)STEPS_PER_DISTANCE * reading->distance + steps;
            if (steps != OUT_OF_REACH && cost < least) {
                least = cost;
                seeker->goal = at;
                seeker->quarry = dossier;
            }
        }
    }
    mark_tried(agent, dossier, false);
    return seeker->quarry != NULL;
}

static enum direction choose(struct agent *agent)
{
    struct seeker *seeker = seeker_look(agent);
    for (int i = 0; i < seeker->dossiers.count; i++)
        dossier_add_reading(&seeker->dossiers.items[i], agent->map);
    if (!aim_at_seen_ember(seeker) && !aim_at_warmest_tile(agent, seeker))
        aim_at_stalest_tile(seeker);
    return seeker_step(seeker);
}

const struct strategy strategy_warmer = {
    .name = "warmer",
    .help = "in embers, plays hot and cold with the nearest ember",
    .choose = choose,
    SEEKER_STRATEGY,
};
