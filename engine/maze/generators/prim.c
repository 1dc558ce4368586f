/* Grows outwards from one cell, each time joining a random cell of the frontier.
 * The result has direct routes and a great many short dead ends. */
#include <stdlib.h>

#include "engine/maze/generators/cells.h"
#include "engine/maze/generators/generator.h"

enum {
    ON_FRONTIER = 'f', /* in the tile of an undug cell beside a dug one */
};

struct frontier {
    struct point *cells;
    uint32_t count;
};

static void dig(struct maze *maze, struct point cell, struct frontier *frontier)
{
    maze_set_tile(maze, cell, TILE_FLOOR);
    enum direction undug[4];
    int count = cell_neighbours(maze, cell, TILE_WALL, undug);
    for (int i = 0; i < count; i++) {
        struct point next = cell_step(cell, undug[i]);
        maze_set_tile(maze, next, ON_FRONTIER);
        frontier->cells[frontier->count++] = next;
    }
}

static struct point take_any(struct frontier *frontier, struct random *random)
{
    uint32_t index = random_below(random, frontier->count);
    struct point cell = frontier->cells[index];
    frontier->cells[index] = frontier->cells[--frontier->count];
    return cell;
}

static bool carve(struct maze *maze, struct random *random)
{
    struct frontier frontier = {.cells = calloc(cells_count(maze), sizeof *frontier.cells)};
    if (!frontier.cells)
        return false;
    cells_start_top_left(maze);
    dig(maze, cell_pick(maze, random), &frontier);
    while (frontier.count) {
        struct point cell = take_any(&frontier, random);
        enum direction inwards = cell_pick_neighbour(maze, cell, TILE_FLOOR, random);
        maze_set_tile(maze, point_step(cell, inwards), TILE_FLOOR);
        dig(maze, cell, &frontier);
    }
    free(frontier.cells);
    return true;
}

const struct generator generator_prim = {
    .name = "prim",
    .carve = carve,
    .least_floor = cells_least_floor,
};
