/* What a player's marks do to the look of the tiles. */
#ifndef TUI_MARK_LOOKS_H
#define TUI_MARK_LOOKS_H

#include "client/tui/look.h"
#include "engine/events/drawing.h"

/* Adds the tile's own colour, and the walls that its neighbours have on the sides that face it. */
void mark_look_apply(struct look *look, const struct drawing *drawing, struct point at,
                     const struct canvas *canvas);

/* For a label that lies on a tile of this look. */
struct ink mark_label_ink(const struct look *look);

#endif
