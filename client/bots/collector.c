/* Collector: by the shortest known way to the nearest goal, or else to the nearest unseen tile.
 *
 * Two things keep a step cheap. A route is kept until its end is no longer worth reaching. And the
 * goals that can be reached are counted as the map grows, so that no search ever has to cover the
 * map to learn that there are none. */
#include "base/memory.h"
#include "client/bots/pilot.h"

#include <stdlib.h>

enum {
    MARK_WAY = 0x03, /* by which the search came here */
    MARK_SEARCHED = 0x04,
    MARK_REACHABLE = 0x08, /* over known tiles */
    MARK_TREASURE = 0x10,  /* counted in treasures */
    MARK_EXIT = 0x20,      /* counted in exits */
};

struct points {
    struct point *items;
    size_t count, capacity;
};

struct collector {
    int treasures, exits; /* that are reachable */
    bool is_stuck;        /* the last search found nothing, and nothing has changed since */
    struct points queue;
    struct points route; /* from its end back to the next step */
    char sought;         /* the tile that was at its end */
};

static void push(struct points *points, struct point at)
{
    points->items = array_grow(points->items, &points->capacity, points->count + 1, sizeof at);
    points->items[points->count++] = at;
}

static void count_goal(struct pilot *pilot, struct point at)
{
    struct collector *self = pilot->memory;
    uint8_t *mark = pilot_mark(pilot, at);
    char tile = chart_tile(pilot->chart, at);
    self->treasures += (tile == TILE_TREASURE) - ((*mark & MARK_TREASURE) != 0);
    self->exits += (tile == TILE_EXIT) - ((*mark & MARK_EXIT) != 0);
    *mark = MARK_REACHABLE | (tile == TILE_TREASURE ? MARK_TREASURE : 0) |
            (tile == TILE_EXIT ? MARK_EXIT : 0);
    if (tile == pilot_goal(pilot))
        self->route.count = 0; /* this one may be nearer */
}

static bool is_reachable(const struct pilot *pilot, struct point at)
{
    return chart_contains(pilot->chart, at) && (*pilot_mark(pilot, at) & MARK_REACHABLE);
}

/* Each tile is flooded once a round. */
static void flood(struct pilot *pilot, struct point from)
{
    struct points *stack = &((struct collector *)pilot->memory)->queue;
    count_goal(pilot, from);
    for (push(stack, from); stack->count > 0;) {
        struct point at = stack->items[--stack->count];
        for (enum direction way = NORTH; way < STAY; way++) {
            struct point next = point_step(at, way);
            if (tile_is_open(chart_tile(pilot->chart, next)) && !is_reachable(pilot, next)) {
                count_goal(pilot, next);
                push(stack, next);
            }
        }
    }
}

static void begin(struct pilot *pilot)
{
    flood(pilot, pilot->at);
}

static void end(struct pilot *pilot)
{
    struct collector *self = pilot->memory;
    free(self->queue.items);
    free(self->route.items);
}

static void on_change(struct pilot *pilot, struct point at)
{
    ((struct collector *)pilot->memory)->is_stuck = false;
    bool is_joined = is_reachable(pilot, at);
    for (enum direction way = NORTH; way < STAY; way++)
        is_joined = is_joined || is_reachable(pilot, point_step(at, way));
    if (is_joined && tile_is_open(chart_tile(pilot->chart, at)))
        flood(pilot, at);
}

static void on_step(struct pilot *pilot)
{
    struct points *route = &((struct collector *)pilot->memory)->route;
    bool is_on_route = route->count > 0 && point_equal(route->items[route->count - 1], pilot->at);
    route->count = is_on_route ? route->count - 1 : 0;
}

/* Breadth first. On success the last tile in the queue is the one that was sought. */
static bool search(struct pilot *pilot)
{
    struct collector *self = pilot->memory;
    *pilot_mark(pilot, pilot->at) |= MARK_SEARCHED;
    push(&self->queue, pilot->at);
    for (size_t head = 0; head < self->queue.count; head++) {
        for (int i = 0; i < WAYS; i++) {
            struct point next = point_step(self->queue.items[head], pilot->order[i]);
            char tile = chart_tile(pilot->chart, next);
            if ((tile != self->sought && !tile_is_open(tile)) ||
                (*pilot_mark(pilot, next) & MARK_SEARCHED))
                continue;
            *pilot_mark(pilot, next) |= MARK_SEARCHED | pilot->order[i];
            push(&self->queue, next);
            if (tile == self->sought)
                return true;
        }
    }
    return false;
}

static void plan_route(struct pilot *pilot, char sought)
{
    struct collector *self = pilot->memory;
    self->sought = sought;
    self->route.count = 0;
    self->is_stuck = !search(pilot);
    struct point at = self->is_stuck ? pilot->at : self->queue.items[self->queue.count - 1];
    while (!point_equal(at, pilot->at)) {
        push(&self->route, at);
        at = point_step(at, turn_back(*pilot_mark(pilot, at) & MARK_WAY));
    }
    while (self->queue.count > 0)
        *pilot_mark(pilot, self->queue.items[--self->queue.count]) &= ~(MARK_SEARCHED | MARK_WAY);
}

static enum direction choose(struct pilot *pilot)
{
    struct collector *self = pilot->memory;
    const struct points *route = &self->route;
    char sought = pilot_goal(pilot);
    if ((sought == TILE_TREASURE ? self->treasures : self->exits) == 0)
        sought = TILE_UNSEEN;
    if (sought == self->sought && self->is_stuck)
        return STAY;
    if (route->count == 0 || chart_tile(pilot->chart, route->items[0]) != sought)
        plan_route(pilot, sought);
    for (enum direction way = NORTH; way < STAY && route->count > 0; way++)
        if (point_equal(point_step(pilot->at, way), route->items[route->count - 1]))
            return way;
    return STAY;
}

const struct strategy strategy_collector = {
    .name = "collector",
    .help = "heads for the nearest goal it knows, and explores if there is none",
    .memory_size = sizeof(struct collector),
    .choose = choose,
    .begin = begin,
    .end = end,
    .on_step = on_step,
    .on_change = on_change,
};
