/* For generators that join cells: the tiles whose x and y are both odd, inside the border.
 * An even side leaves a row or column over, which thickens the bottom or right wall. */
#ifndef MAZE_GENERATORS_CELLS_H
#define MAZE_GENERATORS_CELLS_H

#include "server/maze/maze.h"

static inline int cells_along(int side)
{
    return (side - 1) / 2;
}

/* With one way between any two cells, there is one passage fewer than there are cells. */
static inline int cells_least_floor(int width, int height)
{
    return 2 * cells_along(width) * cells_along(height) - 1;
}

static inline struct point cell_step(struct point cell, enum direction direction)
{
    return point_step(point_step(cell, direction), direction);
}

static inline bool cell_is_inside(const struct maze *maze, struct point cell)
{
    return cell.x > 0 && cell.y > 0 && cell.x < maze->width - 1 && cell.y < maze->height - 1;
}

#endif
