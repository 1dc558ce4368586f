/* Turns the rows of a sheet into tiles, or says which character or line is to blame. */
#include "engine/maze/formats/sheet.h"

bool refuse_character(const struct line *line, int column, uint32_t character, const char *legend,
                      struct maze_error *error)
{
    maze_error(error, line->number, column, "invalid character ");
    if (character == '\t')
        maze_error_append(error, "(a tab; an editor may have put it in place of spaces)");
    else if (character == 0xA0)
        maze_error_append(error, "U+00A0 (a no-break space, as copied from a web page)");
    else if (character >= ' ' && character <= '~')
        maze_error_append(error, "'%c'", (int)character);
    else if (character >= CHARACTER_BAD_BYTE)
        maze_error_append(error, "(byte 0x%02X, which is not UTF-8)",
                          (unsigned)(character - CHARACTER_BAD_BYTE));
    else
        maze_error_append(error, "U+%04X", (unsigned)character);
    maze_error_append(error, ": %s", legend);
    return false;
}

static bool check_characters(const struct sheet *sheet, const struct line *row, int columns,
                             struct maze_error *error)
{
    struct span rest = row->content;
    for (int column = 1; column <= columns; column++) {
        uint32_t character = span_take_character(&rest);
        if (!alphabet_tile(sheet->alphabet, character))
            return refuse_character(row, column, character, sheet->alphabet->legend, error);
    }
    return true;
}

bool sheet_check_characters(const struct sheet *sheet, struct maze_error *error)
{
    for (int y = 0; y < sheet->height; y++)
        if (!check_characters(sheet, &sheet->rows[y], sheet->rows[y].inked, error))
            return false;
    return true;
}

bool sheet_check_no_size(const struct sheet *sheet, struct maze_error *error)
{
    return !sheet->size_count ||
           maze_error(error, sheet->sizes[0].number, 1,
                      "a line that begins with a digit is a size, and this format has none "
                      "(begin a title with a letter)");
}

static int count_fitting(const struct sheet *sheet, int width, int step)
{
    int count = 0;
    for (int y = 0; y < sheet->height; y += step)
        count += row_fits(&sheet->rows[y], width);
    return count;
}

/* Of widths that are equally common, the one that comes first. */
int sheet_commonest_width(const struct sheet *sheet, int step)
{
    int commonest = sheet->width;
    int most = 0;
    for (int y = 0; y < sheet->height && most * step < sheet->height; y += step) {
        const struct line *row = &sheet->rows[y];
        int width = row->width < sheet->width ? row->width : sheet->width;
        int count = row->inked ? count_fitting(sheet, width, step) : 0;
        if (count > most) {
            most = count;
            commonest = width;
        }
    }
    return commonest;
}

bool row_check_width(const struct line *row, int width, struct maze_error *error)
{
    if (row_fits(row, width))
        return true;
    if (!row->inked)
        return maze_error(error, row->number, 1, "empty line inside the maze");
    bool is_short = row->width < width;
    maze_error(error, row->number, (is_short ? row->width : width) + 1,
               "not rectangular: this line is %d wide and the maze is %d",
               is_short ? row->width : row->inked, width);
    if (is_short)
        maze_error_append(error, " (an editor may have trimmed a trailing space)");
    return false;
}

/* Characters come first, since a tab or a remark beside a row is also what makes it ragged. */
static bool check_rows(const struct sheet *sheet, struct maze_error *error)
{
    if (!sheet_check_characters(sheet, error))
        return false;
    int width = sheet_commonest_width(sheet, 1);
    for (int y = 0; y < sheet->height; y++) {
        const struct line *row = &sheet->rows[y];
        if (!row_check_width(row, width, error))
            return false;
        /* Trailing blanks inside the right edge are tiles too, and may be tabs. */
        if (row->inked < width && !check_characters(sheet, row, width, error))
            return false;
    }
    return true;
}

/* In a doubled sheet a mark may be in either column of its tile. */
static char take_tile(const struct sheet *sheet, struct span *row)
{
    char tile = TILE_FLOOR;
    for (int i = 0; i < sheet->tile_columns; i++) {
        char part = alphabet_take_tile(sheet->alphabet, row);
        if (part && part != TILE_FLOOR)
            tile = part;
    }
    return tile;
}

static void fill_row(const struct sheet *sheet, int y, struct draft *draft)
{
    struct span rest = sheet->rows[y].content;
    for (struct point at = {0, y}; at.x < draft->maze->width; at.x++)
        draft_put(draft, at, take_tile(sheet, &rest));
}

bool sheet_to_draft(const struct sheet *sheet, struct draft *draft, struct maze_error *error)
{
    if (!check_rows(sheet, error))
        return false;
    draft->first_line = sheet->rows[0].number;
    draft->pair_columns = 2 * sheet->tile_columns;
    int width = (sheet->width + sheet->tile_columns - 1) / sheet->tile_columns;
    draft->maze = maze_new(width, sheet->height);
    if (!draft->maze)
        return maze_error_memory(error);
    for (int y = 0; y < sheet->height; y++)
        fill_row(sheet, y, draft);
    return true;
}

bool sheet_read(struct text text, const struct alphabet *alphabet, struct draft *draft,
                struct maze_error *error)
{
    struct sheet sheet;
    bool ok = sheet_open(&sheet, text, alphabet, error) && sheet_check_no_size(&sheet, error) &&
              sheet_to_draft(&sheet, draft, error);
    sheet_close(&sheet);
    return ok;
}
