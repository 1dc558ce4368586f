/* Walls of X and treasures of T, entered through an opening in the border. */
#include "engine/maze/formats/grid.h"

static const struct alphabet alphabet = {
    .tiles = {['X'] = TILE_WALL, [' '] = TILE_FLOOR, ['T'] = TILE_TREASURE},
    .legend = "the treasure format has only 'X' for a wall, 'T' for a treasure and spaces",
};

/* Whether a line has tiles that only the grid format knows, and is a row of the maze. One that is
 * a note in this format may still be a row in that: "xxxxx" is, but "Stage" has no wall. */
static bool needs_grid(const struct sheet *sheet, struct line line)
{
    bool has_other_tile = false;
    bool has_wall = false;
    bool all_tiles = true;
    for (int column = 0; column < line.inked; column++) {
        uint32_t character = span_take_character(&line.content);
        char tile = alphabet_tile(&grid_alphabet, character);
        has_other_tile = has_other_tile || tile != alphabet_tile(&alphabet, character);
        has_wall = has_wall || tile == TILE_WALL;
        all_tiles = all_tiles && tile;
    }
    int y = line.number - sheet->rows[0].number;
    return has_other_tile && ((y >= 0 && y < sheet->height) ||
                              (has_wall && all_tiles && row_fits(&line, sheet->width)));
}

static bool claims(const struct sheet *sheet, struct text text)
{
    for (struct line line; text_next(&text, &line);)
        if (needs_grid(sheet, line))
            return false;
    return !sheet->size_count && sheet_holds(sheet, 'T');
}

static int likeness(struct text text)
{
    return grid_likeness_if(text, &alphabet, claims);
}

static bool read_treasure(struct text text, struct draft *draft, struct maze_error *error)
{
    return sheet_read(text, &alphabet, draft, error);
}

static bool holds(const struct maze *maze, const struct route *route, struct maze_error *error)
{
    (void)route;
    struct point start = maze->start;
    if (!format_check_no_exit(maze, error))
        return false;
    return maze_is_border(maze, start) ||
           maze_error(error, 0, 0, "its players start in the border, and the maze starts at %d,%d",
                      start.x, start.y);
}

/* The dots of a route make the file a grid, which is the same maze. */
static void write_treasure(const struct maze *maze, const struct route *route, FILE *file)
{
    (void)route;
    format_write_rows(maze, "X T?. ", file);
}

const struct format format_treasure = {
    .name = "treasure",
    .sign = "X",
    .likeness = likeness,
    .read = read_treasure,
    .complete = complete_by_entrance,
    .holds = holds,
    .write = write_treasure,
};
