/* Digs on at random until boxed in, then backs up to the last cell with an undug neighbour.
 * The result has long winding corridors and few dead ends. */
#include "server/maze/generators/cells.h"
#include "server/maze/generators/generator.h"

/* STAY when all the neighbours are dug. */
static enum direction pick_undug(const struct maze *maze, struct point cell, struct random *random)
{
    enum direction choices[4];
    uint32_t count = 0;
    for (enum direction direction = NORTH; direction <= WEST; direction++) {
        struct point next = cell_step(cell, direction);
        if (cell_is_inside(maze, next) && maze_tile(maze, next) == TILE_WALL)
            choices[count++] = direction;
    }
    return count ? choices[random_below(random, count)] : STAY;
}

/* Until a cell is finished its tile holds the way back, so no stack is needed. */
static bool carve(struct maze *maze, struct random *random)
{
    static const char opposite[] = {[NORTH] = SOUTH, [EAST] = WEST, [SOUTH] = NORTH, [WEST] = EAST};
    maze->start = (struct point){1, 1};
    maze->start_origin = "the top left corner";

    /* Digging from the start would open every maze with one long corridor and no choice. */
    struct point cell;
    cell.x = 1 + 2 * (int)random_below(random, (uint32_t)cells_along(maze->width));
    cell.y = 1 + 2 * (int)random_below(random, (uint32_t)cells_along(maze->height));
    maze_set_tile(maze, cell, STAY);
    for (;;) {
        enum direction ahead = pick_undug(maze, cell, random);
        if (ahead != STAY) {
            maze_set_tile(maze, point_step(cell, ahead), TILE_FLOOR);
            cell = cell_step(cell, ahead);
            maze_set_tile(maze, cell, opposite[ahead]);
            continue;
        }
        enum direction back = (enum direction)maze_tile(maze, cell);
        maze_set_tile(maze, cell, TILE_FLOOR);
        if (back == STAY)
            return true;
        cell = cell_step(cell, back);
    }
}

const struct generator generator_backtracker = {
    .name = "backtracker",
    .carve = carve,
    .least_floor = cells_least_floor,
};
