/* The number of columns, the number of rows, then walls of # and dots to collect. */
#include <limits.h>
#include <stdlib.h>

#include "server/maze/formats/sheet.h"

static const struct alphabet alphabet = {
    .tiles = {['#'] = TILE_WALL, [' '] = TILE_FLOOR, ['.'] = TILE_TREASURE, ['@'] = MARK_START},
    .legend = "the items format has only '#' for a wall, '.' for an item, '@' for the start and "
              "spaces",
};

static int likeness(struct text text)
{
    return sheet_count_walls(text, &alphabet);
}

/* The columns and then the rows, on a line each or together on one. */
static bool read_size(const struct sheet *sheet, int size[2], struct maze_error *error)
{
    int per_line = sheet->size_count == 1 ? 2 : 1;
    for (int i = 0; i < sheet->size_count; i++) {
        const struct line *line = &sheet->sizes[i];
        int stray = 0;
        if (line_numbers(line, &size[i], per_line, &stray) != per_line || stray)
            return maze_error(error, line->number, stray ? stray : line->inked + 1,
                              "bad size header: expected the number of columns and then the number "
                              "of rows, and nothing else");
    }
    return true;
}

static bool check_size(const struct sheet *sheet, const int size[2], struct maze_error *error)
{
    if (!sheet->size_count || (size[0] == sheet->width && size[1] == sheet->height))
        return true;
    bool columns_wrong = size[0] != sheet->width;
    int claimed = size[columns_wrong ? 0 : 1];
    maze_error(error, sheet->sizes[columns_wrong ? 0 : sheet->size_count - 1].number, 1,
               "size does not match: the header says %s%d %s, and the grid has %d",
               claimed == INT_MAX ? "at least " : "", claimed, columns_wrong ? "columns" : "rows",
               columns_wrong ? sheet->width : sheet->height);
    if (size[0] == sheet->height && size[1] == sheet->width)
        maze_error_append(error, " (the number of columns comes first)");
    return false;
}

static bool border_is_closed(const struct draft *draft)
{
    struct point opening;
    return !draft_find_in_border(draft, TILE_FLOOR, &opening) &&
           !draft_find_in_border(draft, TILE_TREASURE, &opening);
}

/* Other files with walls of # use dots for plain floor, and only the header tells them apart. */
static bool check_dots_are_items(const struct sheet *sheet, const struct draft *draft,
                                 struct maze_error *error)
{
    if (draft->format_named || sheet->size_count == 2 ||
        (sheet->size_count == 1 && border_is_closed(draft)))
        return true;
    return maze_error(
        error, draft->first_line, 1,
        "unknown format: walls of '#' need the number of columns and the number of "
        "rows above them, on a line each (if the dots are items, pass --format items)");
}

static void start_near_middle(struct maze *maze)
{
    struct point middle = {maze->width / 2, maze->height / 2};
    int least = INT_MAX;
    for (struct point at = {0}; at.y < maze->height; at = maze_next(maze, at)) {
        int distance = abs(at.x - middle.x) + abs(at.y - middle.y);
        if (distance < least && maze_tile(maze, at) != TILE_WALL) {
            least = distance;
            maze->start = at;
            maze->start_origin = distance ? "the open tile nearest the middle" : "the middle";
        }
    }
}

static bool read_sheet(const struct sheet *sheet, struct draft *draft, struct maze_error *error)
{
    int size[2] = {0};
    if (!read_size(sheet, size, error) || !sheet_to_draft(sheet, draft, error) ||
        !check_dots_are_items(sheet, draft, error) || !check_size(sheet, size, error))
        return false;
    if (!draft->maze->start_origin)
        start_near_middle(draft->maze);
    return draft->maze->start_origin ||
           maze_error(error, draft->first_line, 1, "nothing to find: the maze is all wall");
}

static bool read_items(struct text text, struct draft *draft, struct maze_error *error)
{
    struct sheet sheet;
    bool ok = sheet_open(&sheet, text, &alphabet, error) && read_sheet(&sheet, draft, error);
    sheet_close(&sheet);
    return ok;
}

const struct format format_items = {
    .name = "items",
    .sign = "a size, then walls of '#'",
    .likeness = likeness,
    .read = read_items,
};
