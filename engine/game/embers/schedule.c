#include "engine/game/embers/schedule.h"

#include "engine/maze/paths.h"

#include <stdlib.h>

enum {
    STREAM_EMBERS = 1
};

struct floor {
    uint32_t *tiles; /* that can be reached, in reading order, as y * width + x */
    uint32_t count;
    int width;
};

static struct point floor_at(const struct floor *floor, uint32_t index)
{
    return (struct point){(int)floor->tiles[index] % floor->width,
                          (int)floor->tiles[index] / floor->width};
}

static bool find_floor(const struct maze *maze, struct floor *floor)
{
    struct flood *flood = flood_new(maze, maze->start);
    *floor = (struct floor){
        .tiles = calloc((size_t)maze->width * (size_t)maze->height, sizeof *floor->tiles),
        .width = maze->width};
    bool has_memory = flood && floor->tiles;
    if (has_memory)
        flood_finish(flood);
    for (struct point at = {0}; has_memory && at.y < maze->height; at = maze_next(maze, at))
        if (flood_reached(flood, at))
            floor->tiles[floor->count++] = (uint32_t)(at.y * maze->width + at.x);
    flood_free(flood);
    return has_memory;
}

/* The corners, and then the middles of the edges. */
static void find_starts(const struct maze *maze, const struct floor *floor,
                        struct point starts[EMBER_STARTS])
{
    int right = maze->width - 2;
    int bottom = maze->height - 2;
    struct point middle = {maze->width / 2 | 1, maze->height / 2 | 1};
    const struct point wanted[EMBER_STARTS] = {{1, 1},        {right, bottom},  {right, 1},
                                               {1, bottom},   {middle.x, 1},    {middle.x, bottom},
                                               {1, middle.y}, {right, middle.y}};
    for (int i = 0; i < EMBER_STARTS; i++)
        starts[i] = floor_at(floor, 0);
    for (uint32_t tile = 1; tile < floor->count; tile++) {
        struct point at = floor_at(floor, tile);
        for (int i = 0; i < EMBER_STARTS; i++)
            if (point_distance_squared(at, wanted[i]) <
                point_distance_squared(starts[i], wanted[i]))
                starts[i] = at;
    }
}

static bool is_free(const struct schedule *schedule, struct point at, int turn)
{
    for (int i = 0; turn == 0 && i < EMBER_STARTS; i++)
        if (point_equal(at, schedule->starts[i]))
            return false;
    for (int i = schedule->count - 1; i >= 0 && schedule->embers[i].out > turn; i--)
        if (point_equal(at, schedule->embers[i].at))
            return false;
    return true;
}

/* A tiny maze may have none, and then that ember is left out. */
static bool has_free_tile(const struct schedule *schedule, const struct floor *floor, int turn)
{
    for (uint32_t tile = 0; tile < floor->count; tile++)
        if (is_free(schedule, floor_at(floor, tile), turn))
            return true;
    return false;
}

static void light(struct schedule *schedule, const struct floor *floor, const struct rules *rules,
                  struct random *random, int turn)
{
    if (!has_free_tile(schedule, floor, turn))
        return;
    struct ember ember = {.lit = turn, .out = turn + rules->ember_life};
    do
        ember.at = floor_at(floor, random_below(random, floor->count));
    while (!is_free(schedule, ember.at, turn));
    ember.size = random_below(random, (uint32_t)rules->ember_big_odds) == 0 ? rules->ember_big : 1;
    schedule->embers[schedule->count++] = ember;
}

bool schedule_draw(struct schedule *schedule, const struct maze *maze, const struct rules *rules,
                   struct seed seed)
{
    struct floor floor;
    *schedule =
        (struct schedule){.embers = calloc((size_t)embers_in_all(rules) + 1, sizeof(struct ember))};
    bool has_memory = find_floor(maze, &floor) && schedule->embers;
    if (has_memory) {
        struct random random;
        random_init(&random, seed, STREAM_EMBERS);
        find_starts(maze, &floor, schedule->starts);
        for (int i = 0; i < rules->ember_first; i++)
            light(schedule, &floor, rules, &random, 0);
        for (int turn = rules->ember_every; turn < rules->turns; turn += rules->ember_every)
            light(schedule, &floor, rules, &random, turn);
    }
    free(floor.tiles);
    return has_memory;
}
