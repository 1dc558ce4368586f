/* The drawing commands of mms, as changes to a player's marks. */
#ifndef RUNNER_MMS_DRAWING_H
#define RUNNER_MMS_DRAWING_H

#include "client/runner/mark_sender.h"

/* How the cells of a mouse lie on the tiles. */
struct mms_grid {
    struct point origin; /* the tile of cell 0,0 */
    enum direction north;
    int columns, rows;
};

/* Whether line starts with the name of a drawing command. */
bool mms_drawing_knows(const char *line);

/* Ignores what mms would: a wrong argument, or a cell outside the maze. */
void mms_drawing_run(const char *line, const struct mms_grid *grid, struct mark_sender *marks);

#endif
