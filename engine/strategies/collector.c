/* Collector: by the shortest known way to the nearest goal, or else to the nearest unseen tile.
 *
 * Two things keep a step cheap. A route is kept until its end is no longer worth reaching. And the
 * goals that can be reached are counted as the map grows, so that no search ever has to cover the
 * map to learn that there are none. */
#include "base/memory.h"
#include "engine/strategies/agent.h"

#include <stdlib.h>

enum {
    MARK_WAY = 0x03, /* by which the search came here */
    MARK_SEARCHED = 0x04,
    MARK_REACHABLE = 0x08,        /* over known tiles */
    MARK_COUNTED_TREASURE = 0x10, /* counted in treasures */
    MARK_COUNTED_EXIT = 0x20,     /* counted in exits */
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

static void count_goal(struct agent *agent, struct point at)
{
    struct collector *self = agent->memory;
    uint8_t *mark = agent_mark(agent, at);
    char tile = known_map_tile(agent->map, at);
    self->treasures += (tile == TILE_TREASURE) - ((*mark & MARK_COUNTED_TREASURE) != 0);
    self->exits += (tile == TILE_EXIT) - ((*mark & MARK_COUNTED_EXIT) != 0);
    *mark = MARK_REACHABLE | (tile == TILE_TREASURE ? MARK_COUNTED_TREASURE : 0) |
            (tile == TILE_EXIT ? MARK_COUNTED_EXIT : 0);
    if (tile == agent_goal(agent))
        self->route.count = 0; /* this one may be nearer */
}

static bool is_reachable(const struct agent *agent, struct point at)
{
    return known_map_contains(agent->map, at) && (*agent_mark(agent, at) & MARK_REACHABLE);
}

/* Each tile is flooded once a round. */
static void flood(struct agent *agent, struct point from)
{
    struct points *stack = &((struct collector *)agent->memory)->queue;
    count_goal(agent, from);
    for (push(stack, from); stack->count > 0;) {
        struct point at = stack->items[--stack->count];
        for (enum direction way = NORTH; way < STAY; way++) {
            struct point next = point_step(at, way);
            if (tile_is_open(known_map_tile(agent->map, next)) && !is_reachable(agent, next)) {
                count_goal(agent, next);
                push(stack, next);
            }
        }
    }
}

static void begin(struct agent *agent)
{
    flood(agent, agent->at);
}

static void end(struct agent *agent)
{
    struct collector *self = agent->memory;
    free(self->queue.items);
    free(self->route.items);
}

static void on_change(struct agent *agent, struct point at)
{
    ((struct collector *)agent->memory)->is_stuck = false;
    bool is_joined = is_reachable(agent, at);
    for (enum direction way = NORTH; way < STAY; way++)
        is_joined = is_joined || is_reachable(agent, point_step(at, way));
    if (is_joined && tile_is_open(known_map_tile(agent->map, at)))
        flood(agent, at);
}

static void on_step(struct agent *agent)
{
    struct points *route = &((struct collector *)agent->memory)->route;
    bool is_on_route = route->count > 0 && point_equal(route->items[route->count - 1], agent->at);
    route->count = is_on_route ? route->count - 1 : 0;
}

/* Breadth first. On success the last tile in the queue is the one that was sought. */
static bool search(struct agent *agent)
{
    struct collector *self = agent->memory;
    *agent_mark(agent, agent->at) |= MARK_SEARCHED;
    push(&self->queue, agent->at);
    for (size_t head = 0; head < self->queue.count; head++) {
        for (int i = 0; i < WAYS; i++) {
            struct point next = point_step(self->queue.items[head], agent->order[i]);
            char tile = known_map_tile(agent->map, next);
            if ((tile != self->sought && !tile_is_open(tile)) ||
                (*agent_mark(agent, next) & MARK_SEARCHED))
                continue;
            *agent_mark(agent, next) |= MARK_SEARCHED | agent->order[i];
            push(&self->queue, next);
            if (tile == self->sought)
                return true;
        }
    }
    return false;
}

static void plan_route(struct agent *agent, char sought)
{
    struct collector *self = agent->memory;
    self->sought = sought;
    self->route.count = 0;
    self->is_stuck = !search(agent);
    struct point at = self->is_stuck ? agent->at : self->queue.items[self->queue.count - 1];
    while (!point_equal(at, agent->at)) {
        push(&self->route, at);
        at = point_step(at, turn_back(*agent_mark(agent, at) & MARK_WAY));
    }
    while (self->queue.count > 0)
        *agent_mark(agent, self->queue.items[--self->queue.count]) &= ~(MARK_SEARCHED | MARK_WAY);
}

static enum direction choose(struct agent *agent)
{
    struct collector *self = agent->memory;
    const struct points *route = &self->route;
    char sought = agent_goal(agent);
    if ((sought == TILE_TREASURE ? self->treasures : self->exits) == 0)
        sought = TILE_UNSEEN;
    if (sought == self->sought && self->is_stuck)
        return STAY;
    if (route->count == 0 || known_map_tile(agent->map, route->items[0]) != sought)
        plan_route(agent, sought);
    for (enum direction way = NORTH; way < STAY && route->count > 0; way++)
        if (point_equal(point_step(agent->at, way), route->items[route->count - 1]))
            return way;
    return STAY;
}

static void draw(const struct agent *agent, struct sketch *sketch)
{
    const struct points *route = &((const struct collector *)agent->memory)->route;
    for (size_t i = 1; i <= route->count && i <= SKETCH_MOST_TILES; i++)
        sketch_add(sketch, route->items[route->count - i], MARK_GREEN);
}

const struct strategy strategy_collector = {
    .name = "collector",
    .help = "heads for the nearest goal it knows, and explores if there is none",
    .suits = SUITS_ALL,
    .memory_size = sizeof(struct collector),
    .choose = choose,
    .begin = begin,
    .end = end,
    .on_step = on_step,
    .on_change = on_change,
    .draw = draw,
};
