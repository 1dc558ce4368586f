/* Every colour that the client uses. */
#ifndef TUI_THEME_H
#define TUI_THEME_H

#include "client/tui/canvas.h"

#define ORC_SIGN "><"
#define CHEST_SIGN "??"

enum ink_id {
    INK_TEXT,
    INK_FAINT,
    INK_STRONG,
    INK_ACCENT,
    INK_GOLD,
    INK_GOOD,
    INK_BAD,
    INK_RULE,
    INK_BADGE,
    INK_ALARM,
    INK_SELF,
    INK_EXIT,
    INK_CHEST,
    INK_UNSEEN,
    INK_COUNT,
};

/* How well a known tile is lit: from LIGHT_EDGE up, it is in the torchlight now. */
enum {
    LIGHT_COLD,
    LIGHT_AFTERGLOW,
    LIGHT_EDGE,
    LIGHT_BRIGHTEST = LIGHT_EDGE + 3,
};

enum {
    PLAYER_COLOURS = 10,
    DISTINCT_COLOURS = 5,
};

struct shade {
    struct ink wall, floor, trail, treasure;
};

struct ink theme_ink(enum ink_id id);
struct shade theme_shade(int light);

/* A player's name as text, and the same colour as a solid piece. */
struct ink theme_player(int colour);
struct ink theme_token(int colour);

#endif
