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

static inline bool light_is_inside(const struct light *light, const struct maze *maze)
{
    return light->corner.x >= 0 && light->corner.x + light->side <= maze->width &&
           light->corner.y >= 0 && light->corner.y + light->side <= maze->height;
}

/* For torch_shine: works out the rows. */
void torch_cast(const struct maze *maze, struct point from, int radius, struct light *light);

static inline void torch_shine(const struct maze *maze, struct point from, int radius,
                               struct light *light)
{
    light->corner = (struct point){from.x - radius, from.y - radius};
    light->side = 2 * radius + 1;
    if (radius == 1 && light_is_inside(light, maze))
        light->rows[0] = light->rows[1] = light->rows[2] = 7; /* the usual torch has no shadows */
    else
        torch_cast(maze, from, radius, light);
}

static inline bool light_reaches(const struct light *light, struct point at)
{
    int x = at.x - light->corner.x;
    int y = at.y - light->corner.y;
    return x >= 0 && y >= 0 && x < light->side && y < light->side && (light->rows[y] >> x & 1);
}

#endif
