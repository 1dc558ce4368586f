/* Which tiles a torch lights. */
#ifndef GAME_TORCH_H
#define GAME_TORCH_H

#include "engine/maze/maze.h"

/* A square of tiles with the torch in the middle. Bit x of rows[y] is set where it shines, which
 * is never outside the maze. */
struct light {
    struct point corner;
    int side;
    uint32_t rows[VIEW_MAX_SIDE];
};

void torch_shine(const struct maze *maze, struct point from, int radius, struct light *light);

static inline bool light_reaches(const struct light *light, struct point at)
{
    int x = at.x - light->corner.x;
    int y = at.y - light->corner.y;
    return x >= 0 && y >= 0 && x < light->side && y < light->side && (light->rows[y] >> x & 1);
}

#endif
