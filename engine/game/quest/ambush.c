#include "engine/game/quest/quest.h"

#include <stdlib.h>

/* A breadth-first search, whose memory is kept between turns. */
struct search {
    const struct maze *maze;
    uint32_t visit;     /* counts searches, so that nothing has to be cleared between them */
    uint32_t *found_in; /* by tile */
    int *queue;
    int head, tail;
};

struct search *search_new(const struct maze *maze)
{
    size_t tiles = (size_t)maze->width * (size_t)maze->height;
    struct search *search = malloc(sizeof *search);
    if (!search)
        return NULL;
    *search = (struct search){.maze = maze,
                              .visit = 0,
                              .found_in = calloc(tiles, sizeof(uint32_t)),
                              .queue = calloc(tiles, sizeof(int))};
    if (search->found_in && search->queue)
        return search;
    search_free(search);
    return NULL;
}

void search_free(struct search *search)
{
    if (!search)
        return;
    free(search->found_in);
    free(search->queue);
    free(search);
}

static void begin(struct search *search)
{
    search->visit++;
    search->head = search->tail = 0;
}

static bool is_found(const struct search *search, struct point at)
{
    return maze_contains(search->maze, at) &&
           search->found_in[at.y * search->maze->width + at.x] == search->visit;
}

static void offer(struct search *search, struct point at)
{
    if (maze_tile(search->maze, at) == TILE_WALL || is_found(search, at))
        return;
    int tile = at.y * search->maze->width + at.x;
    search->found_in[tile] = search->visit;
    search->queue[search->tail++] = tile;
}

static struct point point_of(const struct maze *maze, int tile)
{
    return (struct point){tile % maze->width, tile / maze->width};
}

/* Finds all tiles that are one step further out. */
static void widen(struct search *search)
{
    for (int end = search->tail; search->head < end; search->head++)
        for (enum direction direction = NORTH; direction <= WEST; direction++)
            offer(search,
                  point_step(point_of(search->maze, search->queue[search->head]), direction));
}

const int *ambush_reachable(struct quest *quest, int *count)
{
    struct search *search = quest->search;
    begin(search);
    offer(search, quest->maze->start);
    while (search->head < search->tail)
        widen(search);
    *count = search->tail;
    return search->queue;
}

/* Any of the reachable tiles that lie furthest to that side. */
struct point ambush_entry(struct quest *quest, enum direction side)
{
    struct point outwards = point_step((struct point){0}, side);
    int count = 0;
    const int *tiles = ambush_reachable(quest, &count);
    struct point entry = quest->maze->start;
    int furthest = INT32_MIN;
    uint32_t equals = 0;
    for (int i = 0; i < count; i++) {
        struct point at = point_of(quest->maze, tiles[i]);
        int depth = at.x * outwards.x + at.y * outwards.y;
        if (depth < furthest)
            continue;
        equals = depth > furthest ? 1 : equals + 1;
        furthest = depth;
        if (random_below(&quest->orcs, equals) == 0)
            entry = at;
    }
    return entry;
}

bool is_within_reach(struct point a, struct point b)
{
    return abs(a.x - b.x) + abs(a.y - b.y) <= 1;
}

/* Searches from all the fellows at once, a ring at a time, so that their order decides nothing. */
void ambush_advance(struct quest *quest)
{
    struct search *search = quest->search;
    struct orc *orc = &quest->orc;
    begin(search);
    for (size_t i = 0; i < quest->fellow_count; i++) {
        struct point at = quest->fellows[i]->player->progress.at;
        if (!fellow_is_afoot(quest->fellows[i]))
            continue;
        if (is_within_reach(at, orc->at))
            return;
        offer(search, at);
    }
    while (search->head < search->tail) {
        widen(search);
        for (enum direction direction = NORTH; direction <= WEST; direction++) {
            if (is_found(search, point_step(orc->at, direction))) {
                orc->at = point_step(orc->at, direction);
                return;
            }
        }
    }
}
