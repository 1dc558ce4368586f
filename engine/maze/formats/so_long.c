/* The .ber maps of so_long, a game that students of the 42 schools write. */
#include "engine/maze/formats/sheet.h"

static struct alphabet make_alphabet(void)
{
    struct alphabet alphabet = {
        .tiles = {['1'] = TILE_WALL, ['P'] = MARK_START, ['C'] = TILE_TREASURE, ['E'] = TILE_EXIT},
        .legend = "the so_long format has '1' for a wall, 'P' for the start, 'C' for a treasure, "
                  "'E' for an exit, and '0' or another capital for floor",
    };
    alphabet_add(&alphabet, "0ABDFGHIJKLMNOQRSTUVWXYZ", TILE_FLOOR);
    return alphabet;
}

/* Ones and zeros alone could mean anything: which of them is the wall? */
static int likeness(struct text text)
{
    struct alphabet alphabet = make_alphabet();
    int walls = sheet_count_walls(text, &alphabet);
    if (!walls)
        return 0;
    struct sheet sheet;
    struct maze_error ignored;
    /* A sheet that is refused is judged by the rows found so far, so that reading says why. */
    sheet_open(&sheet, text, &alphabet, &ignored);
    bool has_mark =
        sheet_holds(&sheet, 'P') || sheet_holds(&sheet, 'C') || sheet_holds(&sheet, 'E');
    sheet_close(&sheet);
    return has_mark ? walls : 0;
}

static bool read_so_long(struct text text, struct draft *draft, struct maze_error *error)
{
    struct alphabet alphabet = make_alphabet();
    return sheet_read(text, &alphabet, draft, error);
}

const struct format format_so_long = {
    .name = "so_long",
    .sign = "1, with P, C or E",
    .likeness = likeness,
    .read = read_so_long,
    .complete = complete_by_mark,
};
