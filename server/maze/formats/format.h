/* A kind of maze file. A new format is a file here and a row in read.c, and in write.c if it
 * can be written. */
#ifndef MAZE_FORMATS_FORMAT_H
#define MAZE_FORMATS_FORMAT_H

#include <stdio.h>

#include "server/maze/formats/text.h"

/* A maze as a format has read it, not yet known to be playable. */
struct draft {
    struct maze *maze; /* its start_origin is NULL if there is nowhere to start */
    int first_line;    /* where the top row is in the file */
    int tile_columns;  /* how wide a tile is in the file */
    const char *hint;  /* static, or NULL: the likely cause if it has no start or no goal */
};

struct format {
    const char *name;
    const char *sign; /* what it is recognised by, for one whose file was not */
    /* How much speaks for this format, counted in walls; 0 if nothing does. The highest reads the
     * file, and of equals the first in the table. */
    int (*likeness)(struct text text);
    /* Sets the tiles and the start. The caller frees draft->maze whatever the result. */
    bool (*read)(struct text text, struct draft *draft, struct maze_error *error);
    /* NULL if the format is only read. The caller looks for errors on file. */
    void (*write)(const struct maze *maze, FILE *file);
};

extern const struct format format_grid, format_items, format_treasure;

/* NULL if none of formats has that name; error then lists them. */
const struct format *format_find(const struct format *const formats[], size_t count,
                                 const char *name, struct maze_error *error);

/* The rules for missing marks, in this order. An opening is a floor tile in the border. Each does
 * nothing if the marks are there or there is no opening to use, so a format may go on to others. */
void draft_start_at_entrance(struct draft *draft); /* the first opening in reading order */
void draft_exit_by_openings(struct draft *draft);  /* all but the start, if there is no goal */

/* Counts the treasures and exits, and refuses a maze that cannot be played to its end. */
bool draft_finish(struct draft *draft, struct maze_error *error);

#endif
