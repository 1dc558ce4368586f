/* How a tile looks at each zoom. */
#ifndef TUI_LOOK_H
#define TUI_LOOK_H

#include "client/tui/canvas.h"

struct look {
    struct ink ink;
    short dot;
    char plain[16], large[2][24];
    enum {
        LOOK_PIECE, /* a player, or something to take: nothing may hide it */
        LOOK_GROUND,
        LOOK_WALL,
    } kind;
};

#endif
