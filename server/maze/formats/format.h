/* A kind of maze file. A new format is a file here and a row in read.c. */
#ifndef MAZE_FORMATS_FORMAT_H
#define MAZE_FORMATS_FORMAT_H

#include "server/maze/formats/text.h"

/* A maze as a format has read it, not yet known to be playable. */
struct draft {
    bool format_named; /* by the user, as opposed to recognised */
    struct maze *maze; /* its start_origin is NULL if there is nowhere to start */
    int first_line;    /* where the top row is in the file */
};

struct format {
    const char *name;
    const char *sign; /* what it is recognised by, for one whose file was not */
    /* How much speaks for this format, counted in walls; 0 if nothing does. The highest reads the
     * file, and of equals the first in the table. */
    int (*likeness)(struct text text);
    /* Sets the tiles and the start. The caller frees draft->maze whatever the result. */
    bool (*read)(struct text text, struct draft *draft, struct maze_error *error);
};

extern const struct format format_items, format_treasure;

/* The first tile of the border, in reading order, that is of this kind. */
bool draft_find_in_border(const struct draft *draft, char tile, struct point *found);

/* Counts the treasures and exits, and refuses a maze that cannot be played to its end. */
bool draft_finish(struct draft *draft, struct maze_error *error);

#endif
