/* Walls of X and treasures of T, entered through an opening in the border. */
#include "server/maze/formats/sheet.h"

static const struct alphabet alphabet = {
    .tiles = {['X'] = TILE_WALL, [' '] = TILE_FLOOR, ['T'] = TILE_TREASURE},
    .legend = "the treasure format has only 'X' for a wall, 'T' for a treasure and spaces",
};

static int likeness(struct text text)
{
    return sheet_count_walls(text, &alphabet);
}

static bool read_sheet(const struct sheet *sheet, struct draft *draft, struct maze_error *error)
{
    if (sheet->size_count)
        return maze_error(error, sheet->sizes[0].number, 1,
                          "a line that begins with a digit is a size, and the treasure format has "
                          "none (begin a title with a letter)");
    if (!sheet_to_draft(sheet, draft, error))
        return false;
    if (draft_find_in_border(draft, TILE_FLOOR, &draft->maze->start))
        draft->maze->start_origin = "the entrance";
    return true;
}

static bool read_treasure(struct text text, struct draft *draft, struct maze_error *error)
{
    struct sheet sheet;
    bool ok = sheet_open(&sheet, text, &alphabet, error) && read_sheet(&sheet, draft, error);
    sheet_close(&sheet);
    return ok;
}

const struct format format_treasure = {
    .name = "treasure",
    .sign = "walls of 'X'",
    .likeness = likeness,
    .read = read_treasure,
};
