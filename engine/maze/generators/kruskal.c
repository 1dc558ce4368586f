/* Goes through the walls in random order, and opens each that parts two cells with no way between
 * them yet. The result is even all over, with many short dead ends. */
#include <stdlib.h>

#include "engine/maze/generators/cells.h"
#include "engine/maze/generators/generator.h"

/* Cells are numbered in reading order. Four bytes, as there may be eight million walls. */
struct wall {
    unsigned cell : 31;
    unsigned is_south : 1; /* of the cell; otherwise east */
};

static uint32_t list_walls(const struct maze *maze, struct wall *walls)
{
    int columns = cells_along(maze->width);
    int rows = cells_along(maze->height);
    uint32_t count = 0;
    uint32_t cell = 0;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++, cell++) {
            if (column + 1 < columns)
                walls[count++] = (struct wall){.cell = cell, .is_south = false};
            if (row + 1 < rows)
                walls[count++] = (struct wall){.cell = cell, .is_south = true};
        }
    }
    return count;
}

static void shuffle(struct wall *walls, uint32_t count, struct random *random)
{
    for (; count > 1; count--) {
        uint32_t index = random_below(random, count);
        struct wall drawn = walls[index];
        walls[index] = walls[count - 1];
        walls[count - 1] = drawn;
    }
}

/* Joined cells form a tree of parents, whose root is its own. Looking for it halves the path. */
static uint32_t find_root(uint32_t *parents, uint32_t cell)
{
    while (parents[cell] != cell) {
        parents[cell] = parents[parents[cell]];
        cell = parents[cell];
    }
    return cell;
}

/* False if they were joined already. */
static bool join(uint32_t *parents, uint32_t one, uint32_t other)
{
    one = find_root(parents, one);
    other = find_root(parents, other);
    /* The root of a large tree tends to be low, so this keeps the paths short. */
    if (one < other)
        parents[other] = one;
    else
        parents[one] = other;
    return one != other;
}

static void open_walls(struct maze *maze, struct wall *walls, uint32_t *parents,
                       struct random *random)
{
    uint32_t columns = (uint32_t)cells_along(maze->width);
    uint32_t cells = cells_count(maze);
    for (uint32_t cell = 0; cell < cells; cell++)
        parents[cell] = cell;
    uint32_t count = list_walls(maze, walls);
    shuffle(walls, count, random);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cell = walls[i].cell;
        if (!join(parents, cell, cell + (walls[i].is_south ? columns : 1)))
            continue;
        struct point from = cell_at((int)(cell % columns), (int)(cell / columns));
        cells_dig(maze, from, cell_step(from, walls[i].is_south ? SOUTH : EAST));
    }
}

static bool carve(struct maze *maze, struct random *random)
{
    struct wall *walls = calloc(cells_count(maze), 2 * sizeof *walls);
    uint32_t *parents = calloc(cells_count(maze), sizeof *parents);
    bool ok = walls && parents;
    cells_start_top_left(maze);
    if (ok)
        open_walls(maze, walls, parents, random);
    free(walls);
    free(parents);
    return ok;
}

const struct generator generator_kruskal = {
    .name = "kruskal",
    .carve = carve,
    .least_floor = cells_least_floor,
};
