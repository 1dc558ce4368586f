/* Walls of X and treasures of T, entered through an opening in the border. */
#include "server/maze/formats/grid.h"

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

const struct format format_treasure = {
    .name = "treasure",
    .sign = "X",
    .likeness = likeness,
    .read = read_treasure,
    .complete = complete_by_entrance,
};
