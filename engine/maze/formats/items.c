/* The number of columns, the number of rows, then walls of # and dots to collect. */
#include <limits.h>
#include <stdlib.h>

#include "engine/maze/formats/grid.h"

static const struct alphabet alphabet = {
    .tiles = {['#'] = TILE_WALL, [' '] = TILE_FLOOR, ['.'] = TILE_TREASURE, ['@'] = MARK_START},
    .legend = "the items format has only '#' for a wall, '.' for an item, '@' for the start and "
              "spaces",
};

/* Nothing but this format's tiles, with walls at both ends, or all along if it is an outer row. */
static bool is_closed_row(struct line row, bool is_outer)
{
    for (int column = 0; column < row.inked; column++) {
        char tile = alphabet_take_tile(&alphabet, &row.content);
        bool in_border = is_outer || column == 0 || column == row.inked - 1;
        if (!tile || (in_border && tile != TILE_WALL))
            return false;
    }
    return true;
}

/* In a grid dots are plain floor, and it too may have both numbers on one line. */
static bool claims(const struct sheet *sheet, struct text text)
{
    (void)text;
    if (sheet->size_count != 1)
        return sheet->size_count == 2;
    for (int y = 0; y < sheet->height; y++)
        if (!is_closed_row(sheet->rows[y], y == 0 || y == sheet->height - 1))
            return false;
    return true;
}

static int likeness(struct text text)
{
    return grid_likeness_if(text, &alphabet, claims);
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
    return read_size(sheet, size, error) && sheet_to_draft(sheet, draft, error) &&
           check_size(sheet, size, error);
}

static bool complete(struct draft *draft, struct maze_error *error)
{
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

static bool holds(const struct maze *maze, const struct route *route, struct maze_error *error)
{
    if (route)
        return maze_error(error, 0, 0, "its dots are items, so it has no way to draw a route");
    return format_check_no_exit(maze, error);
}

static void write_items(const struct maze *maze, const struct route *route, FILE *file)
{
    (void)route;
    fprintf(file, "%d\n%d\n", maze->width, maze->height);
    format_write_rows(maze, "# .??@", file);
}

const struct format format_items = {
    .name = "items",
    .sign = "a size, then #",
    .likeness = likeness,
    .read = read_items,
    .complete = complete,
    .holds = holds,
    .write = write_items,
};
