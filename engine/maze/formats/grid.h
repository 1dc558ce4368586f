/* What other formats take from the grid format: its marks, and its walls to tell themselves by. */
#ifndef MAZE_FORMATS_GRID_H
#define MAZE_FORMATS_GRID_H

#include "engine/maze/formats/sheet.h"

extern const struct alphabet grid_alphabet;

/* The likeness of a stricter kind of grid, which stands before grid in the table: the same as
 * grid's if it claims the text as drawn in its own alphabet, and otherwise 0. */
int grid_likeness_if(struct text text, const struct alphabet *alphabet,
                     bool (*claims)(const struct sheet *sheet, struct text text));

#endif
