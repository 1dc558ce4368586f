/* The layouts of the Pacman projects that courses on artificial intelligence set. */
#include <string.h>

#include "engine/maze/formats/sheet.h"

static struct alphabet make_alphabet(void)
{
    struct alphabet alphabet = {
        .tiles = {['%'] = TILE_WALL, ['.'] = TILE_TREASURE, ['P'] = MARK_START},
        .legend = "the pacman format has '%' for a wall, '.' for food, 'P' for the start, and a "
                  "space, 'o', 'G' or a digit for floor",
    };
    alphabet_add(&alphabet, " oG0123456789", TILE_FLOOR);
    return alphabet;
}

static int likeness(struct text text)
{
    struct alphabet alphabet = make_alphabet();
    return sheet_count_walls(text, &alphabet);
}

/* Some well-known layouts have a '%' too many, which the game never looks at. */
static void cut_surplus_wall(struct sheet *sheet)
{
    sheet->width = sheet->rows[0].inked;
    for (int y = 1; y < sheet->height; y++) {
        struct line *row = &sheet->rows[y];
        int end = row->inked;
        while (end > sheet->width && row->content.bytes[end - 1] == '%')
            end--;
        if (end == sheet->width)
            row->inked = end;
    }
}

/* A layout for teams has numbered agents in place of a 'P'. */
static void start_at_first_agent(const struct sheet *sheet, struct maze *maze)
{
    for (int y = 0; y < sheet->height && !maze->start_origin; y++) {
        const char *row = sheet->rows[y].content.bytes;
        const char *agent = memchr(row, '1', (size_t)maze->width);
        if (agent) {
            maze->start = (struct point){(int)(agent - row), y};
            maze->start_origin = "agent 1";
        }
    }
}

static bool read_sheet(struct sheet *sheet, struct draft *draft, struct maze_error *error)
{
    /* From here on a column is a byte. */
    if (!sheet_check_characters(sheet, error))
        return false;
    cut_surplus_wall(sheet);
    if (!sheet_to_draft(sheet, draft, error))
        return false;
    start_at_first_agent(sheet, draft->maze);
    return true;
}

static bool read_pacman(struct text text, struct draft *draft, struct maze_error *error)
{
    struct alphabet alphabet = make_alphabet();
    struct sheet sheet;
    bool ok = sheet_open(&sheet, text, &alphabet, error) && read_sheet(&sheet, draft, error);
    sheet_close(&sheet);
    return ok;
}

const struct format format_pacman = {
    .name = "pacman",
    .sign = "%",
    .likeness = likeness,
    .read = read_pacman,
    .complete = complete_by_mark,
};
