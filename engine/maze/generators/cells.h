/* For generators that join cells: the tiles whose x and y are both odd, inside the border.
 * An even side leaves a row or column over, which thickens the bottom or right wall. */
#ifndef MAZE_GENERATORS_CELLS_H
#define MAZE_GENERATORS_CELLS_H

#include "base/random.h"
#include "engine/maze/maze.h"

static inline int cells_along(int side)
{
    return (side - 1) / 2;
}

static inline uint32_t cells_count(const struct maze *maze)
{
    return (uint32_t)(cells_along(maze->width) * cells_along(maze->height));
}

/* With one way between any two cells, there is one passage fewer than there are cells. */
static inline int cells_least_floor(int width, int height)
{
    return 2 * cells_along(width) * cells_along(height) - 1;
}

static inline struct point cell_at(int column, int row)
{
    return (struct point){2 * column + 1, 2 * row + 1};
}

static inline struct point cell_step(struct point cell, enum direction direction)
{
    return point_step(point_step(cell, direction), direction);
}

static inline bool cell_is_inside(const struct maze *maze, struct point cell)
{
    return cell.x > 0 && cell.y > 0 && cell.x < maze->width - 1 && cell.y < maze->height - 1;
}

void cells_start_top_left(struct maze *maze);
/* Makes floor of the rectangle of tiles that has these opposite corners. */
void cells_dig(struct maze *maze, struct point from, struct point to);

/* Any cell, each as likely as the next. */
struct point cell_pick(const struct maze *maze, struct random *random);
/* The directions of the neighbouring cells that hold tile. Returns how many there are. */
int cell_neighbours(const struct maze *maze, struct point cell, char tile, enum direction found[4]);
/* One of those directions, or STAY if there are none. */
enum direction cell_pick_neighbour(const struct maze *maze, struct point cell, char tile,
                                   struct random *random);

#endif
