#include "engine/strategies/embers/survey.h"

#include "base/memory.h"

#include <stdlib.h>

struct survey_cell {
    bool is_reached;
    uint8_t way_in;
    uint16_t steps;
};

static bool is_on_border(const struct known_map *map, struct point at)
{
    return at.x == 0 || at.y == 0 || at.x == map->width - 1 || at.y == map->height - 1;
}

static bool is_pillar(struct point at)
{
    return at.x % 2 == 0 && at.y % 2 == 0;
}

void guesses_check(struct guesses *guesses, const struct known_map *map, struct point lit)
{
    if (!tile_is_open(known_map_tile(map, lit)))
        return;
    guesses->lacks_border |= is_on_border(map, lit);
    guesses->lacks_pillars |= is_pillar(lit);
}

static bool may_be_open(const struct known_map *map, struct guesses guesses, struct point at)
{
    char tile = known_map_tile(map, at);
    if (tile != TILE_UNSEEN)
        return tile != TILE_WALL;
    return (guesses.lacks_border || !is_on_border(map, at)) &&
           (guesses.lacks_pillars || !is_pillar(at));
}

static struct survey_cell *cell_at(const struct survey *survey, struct point at)
{
    return &survey->cells[at.y * survey->width + at.x];
}

static void reach(struct survey *survey, struct point at, enum direction way_in, int steps)
{
    if (cell_at(survey, at)->is_reached || survey->count == SURVEY_MOST_TILES)
        return;
    *cell_at(survey, at) =
        (struct survey_cell){.is_reached = true, .way_in = way_in, .steps = (uint16_t)steps};
    survey->tiles[survey->count++] = at;
}

static void wipe(struct survey *survey, const struct known_map *map)
{
    int area = map->width * map->height;
    if (!survey->cells)
        *survey = (struct survey){
            .tiles = allocate((size_t)int_min(area, SURVEY_MOST_TILES) * sizeof *survey->tiles),
            .width = map->width,
            .cells = allocate((size_t)area * sizeof *survey->cells)};
    while (survey->count > 0)
        cell_at(survey, survey->tiles[--survey->count])->is_reached = false;
}

/* Breadth first, with the list of tiles as its queue. */
void survey_run(struct survey *survey, const struct agent *agent, struct guesses guesses,
                const struct point *origins, int origin_count)
{
    wipe(survey, agent->map);
    for (int i = 0; i < origin_count; i++)
        reach(survey, origins[i], STAY, 0);
    for (int head = 0; head < survey->count; head++) {
        struct point at = survey->tiles[head];
        for (int i = 0; i < WAYS; i++) {
            struct point next = point_step(at, agent->order[i]);
            if (may_be_open(agent->map, guesses, next))
                reach(survey, next, agent->order[i], cell_at(survey, at)->steps + 1);
        }
    }
}

void survey_release(struct survey *survey)
{
    free(survey->tiles);
    free(survey->cells);
}

int survey_steps(const struct survey *survey, struct point at)
{
    const struct survey_cell *cell = cell_at(survey, at);
    return cell->is_reached ? cell->steps : OUT_OF_REACH;
}

enum direction survey_way_in(const struct survey *survey, struct point at)
{
    return cell_at(survey, at)->way_in;
}
