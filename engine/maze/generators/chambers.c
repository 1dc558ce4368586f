#include "engine/maze/generators/chambers.h"

#include <stdlib.h>

/* Where the second part will lie: EAST or SOUTH of the first, or STAY for no cut. */
static enum direction pick_cut(struct rect chamber, const struct chamber_plan *plan,
                               struct random *random)
{
    bool is_wide = chamber.width >= 2 * plan->least_width;
    bool is_tall = chamber.height >= 2 * plan->least_height;
    if ((!is_wide && !is_tall) || plan->keeps(chamber, random))
        return STAY;
    if (is_wide != is_tall)
        return is_wide ? EAST : SOUTH;
    /* Across the longer side, or the parts would end up as strips. */
    int excess = chamber.width * plan->least_height - chamber.height * plan->least_width;
    if (excess == 0)
        return random_below(random, 2) ? EAST : SOUTH;
    return excess > 0 ? EAST : SOUTH;
}

/* Shrinks chamber to the first part, and returns the second. */
static struct rect cut(struct rect *chamber, enum direction side, const struct chamber_plan *plan,
                       struct random *random)
{
    struct rect second = *chamber;
    if (side == EAST) {
        chamber->width =
            random_between(random, plan->least_width, second.width - plan->least_width);
        second.x += chamber->width;
        second.width -= chamber->width;
    } else {
        chamber->height =
            random_between(random, plan->least_height, second.height - plan->least_height);
        second.y += chamber->height;
        second.height -= chamber->height;
    }
    return second;
}

/* In the wall on one side of a chamber, each door somewhere in an equal share of its length. */
static void open_doors(struct maze *maze, struct rect chamber, enum direction side,
                       const struct chamber_plan *plan, struct random *random)
{
    int length = side == EAST ? chamber.height : chamber.width;
    int doors = 1 + (plan->cells_per_extra_door ? length / plan->cells_per_extra_door : 0);
    for (int i = 0; i < doors; i++) {
        int along = random_between(random, length * i / doors, length * (i + 1) / doors - 1);
        struct point cell = chamber_last_cell(chamber);
        *(side == EAST ? &cell.y : &cell.x) -= 2 * along;
        maze_set_tile(maze, point_step(cell, side), TILE_FLOOR);
    }
}

bool chambers_carve(struct maze *maze, const struct chamber_plan *plan, struct random *random)
{
    struct rect whole = {0, 0, cells_along(maze->width), cells_along(maze->height)};
    /* Each part that waits has taken a column or a row from the one in hand. */
    struct rect *waiting = calloc((size_t)whole.width + (size_t)whole.height, sizeof *waiting);
    if (!waiting)
        return false;
    size_t count = 0;
    waiting[count++] = whole;
    while (count) {
        struct rect chamber = waiting[--count];
        for (enum direction side; (side = pick_cut(chamber, plan, random)) != STAY;) {
            waiting[count++] = cut(&chamber, side, plan, random);
            open_doors(maze, chamber, side, plan, random);
        }
        plan->dig(maze, chamber, random);
    }
    free(waiting);
    return true;
}
