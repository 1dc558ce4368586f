#include "engine/maze/par/search.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Enough to search the whole maze from each stop of an exact tour, and more. */
    ALLOWANCE_PER_TILE = 24,
    ALLOWANCE_BASE = 100 * 1000 * 1000,
};

static const uint8_t marks_of_tiles[128] = {
    [TILE_WALL] = MARK_WALL,
    [TILE_TREASURE] = MARK_TREASURE,
    [TILE_EXIT] = MARK_EXIT,
};

static void survey(struct search *search)
{
    search_from(search, search->start);
    search_find(search, 0);
    int passages = 0;
    for (int tile = 0; tile < search->size; tile++) {
        uint8_t *mark = &search->marks[tile];
        if (!(*mark & MARK_SEEN)) {
            *mark = MARK_WALL;
            continue;
        }
        search->treasures += !!(*mark & MARK_TREASURE);
        search->exits += !!(*mark & MARK_EXIT);
        passages += !!(mark[search->offsets[EAST]] & MARK_SEEN);
        passages += !!(mark[search->offsets[SOUTH]] & MARK_SEEN);
    }
    search->open = search->tail;
    search->has_loops = passages >= search->open;
}

bool search_init(struct search *search, const struct maze *maze, const struct brake *brake)
{
    int stride = maze->width + 2;
    *search = (struct search){
        .size = stride * (maze->height + 2),
        .offsets = {[NORTH] = -stride, [EAST] = 1, [SOUTH] = stride, [WEST] = -1},
        .start = (maze->start.y + 1) * stride + maze->start.x + 1,
        .brake = brake,
    };
    if (search_is_stopped(search))
        return false;
    int open = maze->width * maze->height - maze_count(maze, TILE_WALL);
    search->marks = malloc((size_t)search->size);
    search->queue = malloc(((size_t)open + 1) * sizeof *search->queue);
    if (!search->marks || !search->queue)
        return false;
    memset(search->marks, MARK_WALL, (size_t)search->size);
    for (struct point at = {0}; at.y < maze->height; at = maze_next(maze, at))
        search->marks[(at.y + 1) * stride + at.x + 1] = marks_of_tiles[(int)maze_tile(maze, at)];
    search->marks[search->start] &= MARK_EXIT;
    survey(search);
    return !search_is_stopped(search);
}

void search_release(struct search *search)
{
    free(search->marks);
    free(search->queue);
}

static void forget(struct search *search)
{
    uint8_t *marks = search->marks;
    for (const int *tile = search->queue, *end = tile + search->tail; tile < end; tile++)
        marks[*tile] &= ~(MARK_SEEN | MARK_ARRIVAL);
    search->head = search->tail = search->steps = 0;
    search->max_steps = search->max_tiles = FAR;
}

static void add_source(struct search *search, int tile)
{
    search->marks[tile] |= MARK_SEEN;
    search->queue[search->tail++] = tile;
    search->farther = search->tail;
}

void search_from(struct search *search, int tile)
{
    forget(search);
    add_source(search, tile);
}

void search_from_all(struct search *search, enum mark mark)
{
    forget(search);
    for (int tile = 0; tile < search->size; tile++)
        if (search->marks[tile] & mark)
            add_source(search, tile);
}

int search_find(struct search *search, unsigned marks)
{
    /* A copy can stay in registers: a write to marks might change the original. */
    struct search own = *search;
    int found = NO_TILE;
    while (found == NO_TILE && own.head < own.tail) {
        if (own.head == own.farther) {
            if (own.steps >= own.max_steps || own.head >= own.max_tiles)
                break;
            own.steps++;
            own.farther = own.tail;
        }
        int tile = own.queue[own.head++];
        for (enum direction direction = NORTH; direction <= WEST; direction++) {
            int next = tile + own.offsets[direction];
            if (!(own.marks[next] & (MARK_WALL | MARK_SEEN))) {
                own.marks[next] |= MARK_SEEN | direction;
                own.queue[own.tail++] = next;
            }
        }
        if (own.marks[tile] & marks)
            found = tile;
    }
    own.allowance -= own.head - search->head;
    *search = own;
    return found;
}

bool search_reach(struct search *search, int tile)
{
    search->marks[tile] |= MARK_GOAL;
    int found = search_find(search, MARK_GOAL);
    search->marks[tile] &= ~MARK_GOAL;
    return found != NO_TILE;
}

void search_clear(struct search *search, unsigned marks)
{
    for (uint8_t *mark = search->marks, *end = mark + search->size; mark < end; mark++)
        *mark &= ~marks;
}

void search_renew_allowance(struct search *search)
{
    search->allowance = ALLOWANCE_BASE + (int64_t)ALLOWANCE_PER_TILE * search->open;
}

bool search_is_stopped(const struct search *search)
{
    return search->brake && search->brake->is_on(search->brake->context);
}

bool search_is_spent(const struct search *search)
{
    return search->allowance < 0 || search_is_stopped(search);
}

bool trail_init(struct trail *trail, int64_t capacity)
{
    *trail = (struct trail){.route.directions = malloc((size_t)capacity + 1), .capacity = capacity};
    return trail->route.directions != NULL;
}

bool trail_extend(struct trail *trail, const struct search *search, int tile)
{
    struct route *route = &trail->route;
    if (route->par.steps + search->steps > trail->capacity)
        return false;
    for (int i = search->steps - 1; i >= 0; i--, tile = search_parent(search, tile))
        route->directions[route->par.steps + i] = (uint8_t)search_arrival(search, tile);
    route->par.steps += search->steps;
    return true;
}

bool trail_finish(struct trail *trail, struct search *search, int tile)
{
    if (search->exits == 0)
        return true;
    search_from(search, tile);
    return trail_extend(trail, search, search_find(search, MARK_EXIT));
}
