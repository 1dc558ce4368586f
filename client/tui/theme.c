#include "client/tui/theme.h"

enum {
    BLACK = 16,
    GROUND = 233,
};

static const struct ink inks[INK_COUNT] = {
    [INK_TEXT] = {251, GROUND},
    [INK_FAINT] = {244, GROUND, .style = STYLE_DIM},
    [INK_STRONG] = {230, GROUND, .style = STYLE_BOLD},
    [INK_ACCENT] = {215, GROUND, BASIC_YELLOW, STYLE_BOLD},
    [INK_GOLD] = {220, GROUND, BASIC_YELLOW, STYLE_BOLD},
    [INK_GOOD] = {114, GROUND, BASIC_GREEN},
    [INK_BAD] = {210, GROUND, BASIC_RED, STYLE_BOLD},
    [INK_RULE] = {238, GROUND, .style = STYLE_DIM},
    [INK_BADGE] = {BLACK, 215, BASIC_YELLOW, STYLE_REVERSE},
    [INK_ALARM] = {231, 124, BASIC_RED, STYLE_REVERSE},
    [INK_SELF] = {BLACK, 231, .style = STYLE_BOLD | STYLE_REVERSE},
    [INK_EXIT] = {231, 28, BASIC_GREEN, STYLE_BOLD | STYLE_REVERSE},
    [INK_CHEST] = {231, 94, BASIC_MAGENTA, STYLE_BOLD | STYLE_REVERSE},
    [INK_UNSEEN] = {BLACK, BLACK},
};

/* Stone is blue in memory, and warms as the torch comes near. Floors stay dark even there: the
 * palette has no deep browns, and a bright floor reads as a wall. */
/* clang-format off */
static const struct {
    short wall, floor, speck, trail, treasure;
} shades[LIGHT_BRIGHTEST + 1] = {
    [LIGHT_COLD]      = { 60, 234, 234, 242, 220},
    [LIGHT_AFTERGLOW] = { 95, 234, 234, 138, 220},
    [LIGHT_EDGE]      = {137, 235, 130, 173, 220},
    [LIGHT_EDGE + 1]  = {173, 236, 172, 215, 220},
    [LIGHT_EDGE + 2]  = {215, 236, 214, 215, 227},
    [LIGHT_BRIGHTEST] = {222, 237, 214, 222, 227},
};
/* clang-format on */

/* The first few are the least alike. */
static const struct ink players[PLAYER_COLOURS] = {
    {81, GROUND, BASIC_CYAN},     {212, GROUND, BASIC_MAGENTA}, {119, GROUND, BASIC_GREEN},
    {203, GROUND, BASIC_RED},     {141, GROUND, BASIC_BLUE},    {86, GROUND, BASIC_CYAN},
    {177, GROUND, BASIC_MAGENTA}, {149, GROUND, BASIC_GREEN},   {161, GROUND, BASIC_RED},
    {39, GROUND, BASIC_BLUE},
};

struct ink theme_ink(enum ink_id id)
{
    return inks[id];
}

struct shade theme_shade(int light)
{
    bool is_lit = light >= LIGHT_EDGE;
    enum basic_colour basic = is_lit ? BASIC_YELLOW : BASIC_BLUE;
    int style = is_lit ? STYLE_BOLD : 0;
    short floor = shades[light].floor;
    return (struct shade){
        .wall = {shades[light].wall, shades[light].wall, basic, style},
        .floor = {shades[light].speck, floor, basic, style},
        .trail = {shades[light].trail, floor, is_lit ? BASIC_YELLOW : BASIC_DEFAULT, style},
        .treasure = {shades[light].treasure, floor, BASIC_YELLOW, STYLE_BOLD},
    };
}

struct ink theme_player(int colour)
{
    return players[colour];
}

struct ink theme_token(int colour)
{
    return (struct ink){BLACK, players[colour].colour, players[colour].basic, STYLE_REVERSE};
}
