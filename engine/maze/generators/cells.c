#include "engine/maze/generators/cells.h"

void cells_start_top_left(struct maze *maze)
{
    maze->start = (struct point){1, 1};
    maze->start_origin = "the top left corner";
}

struct point cell_pick(const struct maze *maze, struct random *random)
{
    int column = random_between(random, 0, cells_along(maze->width) - 1);
    int row = random_between(random, 0, cells_along(maze->height) - 1);
    return cell_at(column, row);
}

int cell_neighbours(const struct maze *maze, struct point cell, char tile, enum direction found[4])
{
    int count = 0;
    for (enum direction direction = NORTH; direction <= WEST; direction++) {
        struct point next = cell_step(cell, direction);
        if (cell_is_inside(maze, next) && maze_tile(maze, next) == tile)
            found[count++] = direction;
    }
    return count;
}

enum direction cell_pick_neighbour(const struct maze *maze, struct point cell, char tile,
                                   struct random *random)
{
    enum direction choices[4];
    int count = cell_neighbours(maze, cell, tile, choices);
    return count ? choices[random_between(random, 0, count - 1)] : STAY;
}

void cells_dig(struct maze *maze, struct point from, struct point to)
{
    for (int y = int_min(from.y, to.y); y <= int_max(from.y, to.y); y++)
        for (int x = int_min(from.x, to.x); x <= int_max(from.x, to.x); x++)
            maze_set_tile(maze, (struct point){x, y}, TILE_FLOOR);
}
