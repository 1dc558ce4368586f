#include "engine/strategies/embers/seeker.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    READINGS_DRAWN = 20 /* each may take a request of its own */
};

void seeker_begin(struct agent *agent)
{
    struct seeker *seeker = agent->memory;
    const struct known_map *map = seeker->map = agent->map;
    seeker->lit_until =
        allocate((size_t)map->width * (size_t)map->height * sizeof *seeker->lit_until);
}

void seeker_end(struct agent *agent)
{
    struct seeker *seeker = agent->memory;
    survey_release(&seeker->from_me);
    survey_release(&seeker->from_rivals);
    dossiers_release(&seeker->dossiers);
    free(seeker->lit_until);
}

int64_t *seeker_lit_until(const struct seeker *seeker, struct point at)
{
    return &seeker->lit_until[at.y * seeker->map->width + at.x];
}

struct seeker *seeker_look(struct agent *agent)
{
    struct seeker *seeker = agent->memory;
    const struct known_map *map = agent->map;
    for (int y = -map->radius; y <= map->radius; y++) {
        for (int x = -map->radius; x <= map->radius; x++) {
            struct point at = {map->at.x + x, map->at.y + y};
            if (!known_map_contains(map, at) || !known_map_is_lit(map, at))
                continue;
            *seeker_lit_until(seeker, at) = map->turn + 1;
            guesses_check(&seeker->guesses, map, at);
        }
    }
    survey_run(&seeker->from_me, agent, seeker->guesses, &map->at, 1);
    dossiers_follow(&seeker->dossiers, map);
    seeker->goal = map->at;
    seeker->quarry = NULL;
    return seeker;
}

static struct point one_step_back(const struct survey *survey, struct point at)
{
    return point_step(at, turn_back(survey_way_in(survey, at)));
}

enum direction seeker_step(const struct seeker *seeker)
{
    struct point at = seeker->goal;
    while (survey_steps(&seeker->from_me, at) > 1)
        at = one_step_back(&seeker->from_me, at);
    return survey_way_in(&seeker->from_me, at);
}

static void draw_candidates(const struct seeker *seeker, const struct dossier *dossier,
                            enum mark_color color, struct sketch *sketch)
{
    for (size_t i = 0; i < dossier->candidate_count; i++)
        if (survey_steps(&seeker->from_me, dossier->candidates[i]) != OUT_OF_REACH)
            sketch_add_number(sketch, dossier->candidates[i], color, dossier->ember.id);
}

static void draw_readings(const struct dossier *dossier, struct sketch *sketch)
{
    for (size_t i = 1; i <= dossier->reading_count && i <= READINGS_DRAWN; i++) {
        const struct reading *reading = &dossier->readings[dossier->reading_count - i];
        sketch_add_number(sketch, reading->from, MARK_YELLOW, reading->distance);
    }
}

void seeker_draw(const struct agent *agent, struct sketch *sketch)
{
    const struct seeker *seeker = agent->memory;
    const struct survey *survey = &seeker->from_me;
    if (seeker->quarry) {
        draw_candidates(seeker, seeker->quarry, MARK_ORANGE, sketch);
        draw_readings(seeker->quarry, sketch);
    }
    for (struct point at = seeker->goal; survey_steps(survey, at) > 0;
         at = one_step_back(survey, at))
        sketch_add(sketch, at, MARK_GREEN);
    for (int i = 0; i < seeker->dossiers.count; i++)
        if (&seeker->dossiers.items[i] != seeker->quarry)
            draw_candidates(seeker, &seeker->dossiers.items[i], MARK_BLUE, sketch);
}
