/* From each undug cell, wanders at random until it meets the maze, and digs that walk less its
 * loops. Every possible maze is equally likely, so there is no bias for a bot to lean on. */
#include "engine/maze/generators/cells.h"
#include "engine/maze/generators/generator.h"

enum {
    DIRECTIONS_PER_WORD = 16,
};

/* The walks take tens of steps for each cell that they dig, so no random bit is wasted. */
struct compass {
    struct random *random;
    uint32_t bits;
    int left;
};

static enum direction spin(struct compass *compass)
{
    if (!compass->left) {
        compass->bits = random_next(compass->random);
        compass->left = DIRECTIONS_PER_WORD;
    }
    enum direction direction = (enum direction)(compass->bits % 4);
    compass->bits /= 4;
    compass->left--;
    return direction;
}

/* A cell's tile holds the way by which it was last left, which forgets any loop through it. */
static void wander(struct maze *maze, struct point cell, struct compass *compass)
{
    while (maze_tile(maze, cell) != TILE_FLOOR) {
        enum direction direction = spin(compass);
        struct point next = cell_step(cell, direction);
        if (cell_is_inside(maze, next)) {
            maze_set_tile(maze, cell, (char)direction);
            cell = next;
        }
    }
}

static void dig_walk(struct maze *maze, struct point cell)
{
    while (maze_tile(maze, cell) != TILE_FLOOR) {
        enum direction direction = (enum direction)maze_tile(maze, cell);
        cells_dig(maze, cell, point_step(cell, direction));
        cell = cell_step(cell, direction);
    }
}

static bool carve(struct maze *maze, struct random *random)
{
    int columns = cells_along(maze->width);
    int rows = cells_along(maze->height);
    struct compass compass = {.random = random};
    cells_start_top_left(maze);
    /* Any first cell is as fair as another, and the middle one is the soonest found. */
    maze_set_tile(maze, cell_at(columns / 2, rows / 2), TILE_FLOOR);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            wander(maze, cell_at(column, row), &compass);
            dig_walk(maze, cell_at(column, row));
        }
    }
    return true;
}

const struct generator generator_wilson = {
    .name = "wilson",
    .carve = carve,
    .least_floor = cells_least_floor,
};
