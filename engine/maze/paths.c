#include "engine/maze/paths.h"

#include <stdlib.h>

/* Half the size of a point, which counts in a queue of sixteen million. */
struct place {
    uint16_t x, y;
};

struct flood {
    const struct maze *maze;
    bool *queued; /* by tile */
    struct place *queue;
    size_t head, tail;
    size_t farther; /* the first place in the queue that is more than steps away */
    int steps;
};

static void enqueue(struct flood *flood, struct point at)
{
    flood->queued[at.y * flood->maze->width + at.x] = true;
    flood->queue[flood->tail++] = (struct place){.x = (uint16_t)at.x, .y = (uint16_t)at.y};
}

struct flood *flood_new(const struct maze *maze, struct point from)
{
    size_t size = (size_t)maze->width * (size_t)maze->height;
    struct flood *flood = malloc(sizeof *flood);
    if (!flood)
        return NULL;
    *flood = (struct flood){.maze = maze, .farther = 1};
    flood->queued = calloc(size, sizeof *flood->queued);
    flood->queue = calloc(size, sizeof *flood->queue);
    if (!flood->queued || !flood->queue) {
        flood_free(flood);
        return NULL;
    }
    enqueue(flood, from);
    return flood;
}

void flood_free(struct flood *flood)
{
    if (!flood)
        return;
    free(flood->queued);
    free(flood->queue);
    free(flood);
}

void flood_resume(struct flood *flood, struct point from)
{
    enqueue(flood, from);
    flood->farther = flood->tail;
    flood->steps = 0;
}

bool flood_next(struct flood *flood, struct point *at)
{
    if (flood->head == flood->tail)
        return false;
    if (flood->head == flood->farther) {
        flood->steps++;
        flood->farther = flood->tail;
    }
    struct place place = flood->queue[flood->head++];
    *at = (struct point){place.x, place.y};
    for (enum direction direction = NORTH; direction <= WEST; direction++) {
        struct point next = point_step(*at, direction);
        if (maze_tile(flood->maze, next) != TILE_WALL && !flood_reached(flood, next))
            enqueue(flood, next);
    }
    return true;
}

int flood_steps(const struct flood *flood)
{
    return flood->steps;
}

struct point flood_finish(struct flood *flood)
{
    struct point at;
    while (flood_next(flood, &at))
        continue;
    struct place last = flood->queue[flood->tail - 1];
    return (struct point){last.x, last.y};
}

bool flood_reached(const struct flood *flood, struct point at)
{
    return flood->queued[at.y * flood->maze->width + at.x];
}

int maze_nearest(const struct maze *maze)
{
    struct flood *flood = flood_new(maze, maze->start);
    if (!flood)
        return -1;
    int goal = maze->treasures ? TILE_TREASURE : TILE_EXIT;
    int steps = -1;
    for (struct point at; steps < 0 && flood_next(flood, &at);)
        if (maze_tile(maze, at) == goal)
            steps = flood_steps(flood);
    flood_free(flood);
    return steps;
}
