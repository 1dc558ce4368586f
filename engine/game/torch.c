/* Symmetric shadowcasting: a floor tile is lit if its centre can be seen, and a wall if any part of
 * it can, so two players either both see each other or neither does. */
#include "engine/game/torch.h"

struct slope {
    int rise, run; /* run is positive */
};

/* A quarter of the square, looked at row by row going away from the torch. */
struct quarter {
    const struct maze *maze;
    struct point from, ahead, across;
    int radius;
    struct light *light;
};

static int divide_down(int dividend, int divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

/* Lights the row at depth between two slopes, and then what shows through its gaps. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the radius */
static void scan(const struct quarter *quarter, int depth, struct slope low, struct slope high)
{
    if (depth > quarter->radius)
        return;
    int first = divide_down(2 * depth * low.rise + low.run, 2 * low.run);
    int last = -divide_down(high.run - 2 * depth * high.rise, 2 * high.run);
    bool in_gap = false;
    for (int column = first; column <= last; column++) {
        struct point at = {quarter->from.x + depth * quarter->ahead.x + column * quarter->across.x,
                           quarter->from.y + depth * quarter->ahead.y + column * quarter->across.y};
        bool is_wall = maze_tile(quarter->maze, at) == TILE_WALL;
        struct light *light = quarter->light;
        if (is_wall ||
            (column * low.run >= depth * low.rise && column * high.run <= depth * high.rise))
            light->rows[at.y - light->corner.y] |= 1U << (at.x - light->corner.x);

        struct slope edge = {.rise = 2 * column - 1, .run = 2 * depth};
        if (is_wall && in_gap)
            scan(quarter, depth + 1, low, edge);
        if (!is_wall && !in_gap && column > first)
            low = edge;
        in_gap = !is_wall;
    }
    if (in_gap)
        scan(quarter, depth + 1, low, high);
}

static void clip_to_maze(const struct maze *maze, struct light *light)
{
    int before = int_max(0, -light->corner.x);
    int through = int_min(light->side, maze->width - light->corner.x);
    uint32_t inside = ((1U << through) - 1) >> before << before;
    for (int y = 0; y < light->side; y++) {
        int row = light->corner.y + y;
        light->rows[y] &= row >= 0 && row < maze->height ? inside : 0;
    }
}

static void scan_quarters(const struct maze *maze, struct point from, int radius,
                          struct light *light)
{
    for (enum direction side = NORTH; side <= WEST; side++) {
        struct point ahead = point_step((struct point){0}, side);
        struct quarter quarter = {.maze = maze,
                                  .from = from,
                                  .ahead = ahead,
                                  .across = {ahead.y, ahead.x},
                                  .radius = radius,
                                  .light = light};
        scan(&quarter, 1, (struct slope){.rise = -1, .run = 1},
             (struct slope){.rise = 1, .run = 1});
    }
}

/* What a scan comes to at radius 2: each open tile of the first ring lights the three behind it. */
static void light_second_ring(const struct maze *maze, struct point from, struct light *light)
{
    static const uint32_t behind[3] = {0x03, 0x0e, 0x18};
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            if (maze_tile(maze, (struct point){from.x + x - 1, from.y + y - 1}) == TILE_WALL)
                continue;
            for (uint32_t rows = behind[y]; rows; rows &= rows - 1)
                light->rows[__builtin_ctz(rows)] |= behind[x];
        }
    }
}

void torch_cast(const struct maze *maze, struct point from, int radius, struct light *light)
{
    /* The nearest ring is always lit, corners included. */
    for (int y = 0; y < light->side; y++)
        light->rows[y] = y >= radius - 1 && y <= radius + 1 ? 7U << (radius - 1) : 0;
    if (radius == 2)
        light_second_ring(maze, from, light);
    else if (radius > 2)
        scan_quarters(maze, from, radius, light);
    if (!light_is_inside(light, maze))
        clip_to_maze(maze, light);
}
