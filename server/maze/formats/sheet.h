/* A maze drawn in characters, told apart from the titles, notes, sizes and blanks around it. */
#ifndef MAZE_FORMATS_SHEET_H
#define MAZE_FORMATS_SHEET_H

#include "server/maze/formats/format.h"

enum {
    MARK_START = 'S', /* in an alphabet: floor, on which players start */
    SHEET_MAX_SIZES = 2,
};

/* What the characters of a format stand for. */
struct alphabet {
    char tiles[128];    /* a TILE_ or MARK_START; 0 for a character that is invalid */
    const char *legend; /* the same in words, for one who used another */
};

struct sheet {
    const struct alphabet *alphabet;
    struct line sizes[SHEET_MAX_SIZES]; /* the lines above the rows that begin with a digit */
    int size_count;
    struct line *rows; /* they follow one another in the file, and are not yet checked */
    int width, height; /* the width is that of the longest row, less its trailing blanks */
};

/* The walls near the top of text, outside titles: a format's likeness, if it has no other sign. */
int sheet_count_walls(struct text text, const struct alphabet *alphabet);

/* Finds at least one row. Borrows from text. Close the sheet whatever the result. */
bool sheet_open(struct sheet *sheet, struct text text, const struct alphabet *alphabet,
                struct maze_error *error);
void sheet_close(struct sheet *sheet);

/* Makes a tile of each character; the first start mark is the start. Refuses an invalid character,
 * an empty line, and rows that are not a rectangle. */
bool sheet_to_draft(const struct sheet *sheet, struct draft *draft, struct maze_error *error);

static inline char alphabet_tile(const struct alphabet *alphabet, uint32_t character)
{
    return character < COUNT_OF(alphabet->tiles) ? alphabet->tiles[character] : (char)0;
}

/* Whether the row is this wide, given that blanks past the right edge do not count. */
static inline bool row_fits(const struct line *row, int width)
{
    return row->inked <= width && width <= row->width;
}

#endif
