/* A line for each cell, "X Y N E S W", as the mms micromouse simulator saves them. */
#include <stdlib.h>

#include "engine/maze/formats/sheet.h"

enum {
    FIELDS = 6,
    FIRST_WALL_FIELD = 2, /* the walls follow in the order of enum direction */
};

static const struct alphabet alphabet = {
    .legend = "a line of the mms format is X Y N E S W: a cell, then 0 or 1 for each of its walls",
};

/* The lines from the first cell to the last, and the size in cells. */
struct listing {
    struct text text;
    int last_line;
    int columns, rows;
};

static int likeness(struct text text)
{
    text = text_sample(text);
    int weight = 0; /* every character, since so_long takes each 1 for a wall */
    for (struct line line; text_next(&text, &line);) {
        int fields[FIELDS];
        int stray = 0;
        if (line_numbers(&line, fields, FIELDS, &stray) == FIELDS && !stray)
            weight += line.inked;
    }
    return weight;
}

static int column_of_field(const struct line *line, int field)
{
    int before[FIELDS];
    int column = 0;
    line_numbers(line, before, field, &column);
    return column;
}

static bool read_cell(const struct line *line, int fields[FIELDS], struct maze_error *error)
{
    int stray = 0;
    int count = line_numbers(line, fields, FIELDS, &stray);
    if (!line->inked)
        return maze_error(error, line->number, 1, "empty line inside the maze");
    if (stray) {
        struct span rest = line->content;
        span_take(&rest, (size_t)stray - 1);
        return refuse_character(line, stray, span_take_character(&rest), alphabet.legend, error);
    }
    if (count < FIELDS)
        return maze_error(error, line->number, line->inked + 1, "too few numbers: %s",
                          alphabet.legend);
    for (int i = 0; i < FIRST_WALL_FIELD; i++)
        if (fields[i] >= MAX_CELLS)
            return maze_error(error, line->number, column_of_field(line, i),
                              "too %s: a maze has at most %d cells a side", i ? "tall" : "wide",
                              MAX_CELLS);
    for (int i = FIRST_WALL_FIELD; i < FIELDS; i++)
        if (fields[i] > 1)
            return maze_error(error, line->number, column_of_field(line, i), "bad wall: %s",
                              alphabet.legend);
    return true;
}

/* Whatever stands between two cells is a cell too, and is refused as one. */
static bool find_listing(struct text text, struct listing *listing, struct maze_error *error)
{
    *listing = (struct listing){.text = text};
    struct line gap = {0};
    struct line line;
    for (struct text ahead = text; text_next(&ahead, &line); text = ahead) {
        if (!line.inked || line_is_note(&line, &alphabet)) {
            gap = listing->last_line && !gap.number ? line : gap;
            continue;
        }
        int fields[FIELDS] = {0};
        if (!read_cell(gap.number ? &gap : &line, fields, error))
            return false;
        if (!listing->last_line)
            listing->text = text;
        listing->last_line = line.number;
        listing->columns = int_max(listing->columns, fields[0] + 1);
        listing->rows = int_max(listing->rows, fields[1] + 1);
    }
    return listing->last_line ||
           maze_error(error, listing->text.number, 1, "no maze here: %s", alphabet.legend);
}

/* The file's y points up. */
static int *line_of_cell(const struct listing *listing, const struct draft *draft, int x, int y)
{
    return &draft->cell_lines[(listing->rows - 1 - y) * listing->columns + x];
}

static bool next_cell(struct listing *listing, int fields[FIELDS], int *number)
{
    struct line line;
    int stray = 0;
    *number = listing->text.number;
    return *number <= listing->last_line && text_next(&listing->text, &line) &&
           line_numbers(&line, fields, FIELDS, &stray) == FIELDS;
}

static bool check_each_cell_once(struct listing listing, struct draft *draft,
                                 struct maze_error *error)
{
    for (int fields[FIELDS], number; next_cell(&listing, fields, &number);) {
        int *line = line_of_cell(&listing, draft, fields[0], fields[1]);
        if (*line)
            return maze_error(error, number, 1, "cell %d %d is listed twice: line %d has it too",
                              fields[0], fields[1], *line);
        *line = number;
    }
    for (int x = 0; x < listing.columns; x++)
        for (int y = 0; y < listing.rows; y++)
            if (!*line_of_cell(&listing, draft, x, y))
                return maze_error(error, draft->first_line, 1,
                                  "not rectangular: the maze is %dx%d cells, and no line has cell "
                                  "%d %d",
                                  listing.columns, listing.rows, x, y);
    return true;
}

/* All is opened first, so that a wall stands if either neighbour claims it. */
static void build_walls(struct listing listing, struct maze *maze)
{
    for (struct point at = {0}; at.y < maze->height; at = maze_next(maze, at))
        if (at.x % 2 || at.y % 2)
            maze_set_tile(maze, at, TILE_FLOOR);
    for (int fields[FIELDS], number; next_cell(&listing, fields, &number);) {
        struct point cell = {2 * fields[0] + 1, maze->height - 2 - 2 * fields[1]};
        for (enum direction side = NORTH; side <= WEST; side++)
            if (fields[FIRST_WALL_FIELD + side])
                maze_set_tile(maze, point_step(cell, side), TILE_WALL);
    }
}

static bool read_mms(struct text text, struct draft *draft, struct maze_error *error)
{
    struct listing listing;
    if (!find_listing(text, &listing, error))
        return false;
    draft->first_line = listing.text.number;
    draft->cell_lines = calloc((size_t)listing.columns * (size_t)listing.rows, sizeof(int));
    if (!draft->cell_lines)
        return maze_error_memory(error);
    if (!check_each_cell_once(listing, draft, error))
        return false;
    draft->maze = maze_new(2 * listing.columns + 1, 2 * listing.rows + 1);
    if (!draft->maze)
        return maze_error_memory(error);
    build_walls(listing, draft->maze);
    return true;
}

const struct format format_mms = {
    .name = "mms",
    .sign = "X Y N E S W",
    .likeness = likeness,
    .read = read_mms,
    .complete = complete_cells,
};
