/* Cuts the maze in two by a wall with one door, and each part again, until only corridors are left.
 * The result has long straight walls, and doors that every route must pass. */
#include "engine/maze/generators/chambers.h"
#include "engine/maze/generators/generator.h"

static bool is_corridor(struct rect chamber, struct random *random)
{
    (void)random;
    return chamber.width == 1 || chamber.height == 1;
}

static void dig_corridor(struct maze *maze, struct rect chamber, struct random *random)
{
    (void)random;
    cells_dig(maze, chamber_first_cell(chamber), chamber_last_cell(chamber));
}

static bool carve(struct maze *maze, struct random *random)
{
    static const struct chamber_plan plan = {
        .least_width = 1,
        .least_height = 1,
        .keeps = is_corridor,
        .dig = dig_corridor,
    };
    cells_start_top_left(maze);
    return chambers_carve(maze, &plan, random);
}

const struct generator generator_division = {
    .name = "division",
    .carve = carve,
    .least_floor = cells_least_floor,
};
