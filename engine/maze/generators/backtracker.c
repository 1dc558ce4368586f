/* Digs on at random until boxed in, then backs up to the last cell with an undug neighbour.
 * The result has long winding corridors and few dead ends. */
#include "engine/maze/generators/cells.h"
#include "engine/maze/generators/generator.h"

/* Until a cell is finished its tile holds the way back, so no stack is needed. */
static bool carve(struct maze *maze, struct random *random)
{
    static const char opposite[] = {[NORTH] = SOUTH, [EAST] = WEST, [SOUTH] = NORTH, [WEST] = EAST};
    cells_start_top_left(maze);

    /* Digging from the start would open every maze with one long corridor and no source. */
    struct point cell = cell_pick(maze, random);
    maze_set_tile(maze, cell, STAY);
    for (;;) {
        enum direction ahead = cell_pick_neighbour(maze, cell, TILE_WALL, random);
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
