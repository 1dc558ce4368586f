#include "client/tui/theme.h"

enum {
    BLACK = 16,
    WHITE = 231,
    FIRST_GREY = 232,
    GROUND = 233,
};

static const struct ink inks[INK_COUNT] = {
    [INK_TEXT] = {.colour = 251, .ground = GROUND},
    [INK_FAINT] = {.colour = 244, .ground = GROUND, .style = STYLE_DIM},
    [INK_STRONG] = {.colour = 230, .ground = GROUND, .style = STYLE_BOLD},
    [INK_ACCENT] = {.colour = 215, .ground = GROUND, .basic = BASIC_YELLOW, .style = STYLE_BOLD},
    [INK_GOLD] = {.colour = 220, .ground = GROUND, .basic = BASIC_YELLOW, .style = STYLE_BOLD},
    [INK_GOOD] = {.colour = 114, .ground = GROUND, .basic = BASIC_GREEN},
    [INK_BAD] = {.colour = 210, .ground = GROUND, .basic = BASIC_RED, .style = STYLE_BOLD},
    [INK_RULE] = {.colour = 238, .ground = GROUND, .style = STYLE_DIM},
    [INK_BADGE] = {.colour = BLACK, .ground = 215, .basic = BASIC_YELLOW, .style = STYLE_REVERSE},
    [INK_ALARM] = {.colour = 231, .ground = 124, .basic = BASIC_RED, .style = STYLE_REVERSE},
    [INK_SELF] = {.colour = BLACK, .ground = 231, .style = STYLE_BOLD | STYLE_REVERSE},
    [INK_EXIT] = {.colour = 231,
                  .ground = 28,
                  .basic = BASIC_GREEN,
                  .style = STYLE_BOLD | STYLE_REVERSE},
    [INK_CHEST] = {.colour = 231,
                   .ground = 94,
                   .basic = BASIC_MAGENTA,
                   .style = STYLE_BOLD | STYLE_REVERSE},
    [INK_UNSEEN] = {.colour = BLACK, .ground = BLACK},
    [INK_WARMER] = {.colour = 203, .ground = GROUND, .basic = BASIC_RED, .style = STYLE_BOLD},
    [INK_COLDER] = {.colour = 75, .ground = GROUND, .basic = BASIC_CYAN},
    [INK_MARKED_WALL] = {.colour = 197, .ground = GROUND, .basic = BASIC_RED, .style = STYLE_BOLD},
};

/* Deep, so that a marked floor is not taken for a wall. */
static const struct ink marks[MARK_COLOR_COUNT] = {
    [MARK_RED] = {.ground = 88, .basic = BASIC_RED},
    [MARK_ORANGE] = {.ground = 130, .basic = BASIC_YELLOW},
    [MARK_YELLOW] = {.ground = 142, .basic = BASIC_YELLOW, .style = STYLE_BOLD},
    [MARK_GREEN] = {.ground = 22, .basic = BASIC_GREEN},
    [MARK_CYAN] = {.ground = 30, .basic = BASIC_CYAN},
    [MARK_BLUE] = {.ground = 19, .basic = BASIC_BLUE},
    [MARK_PURPLE] = {.ground = 90, .basic = BASIC_MAGENTA},
    [MARK_WHITE] = {.ground = 250, .style = STYLE_BOLD},
    [MARK_GREY] = {.ground = 240},
    [MARK_BLACK] = {.ground = BLACK, .style = STYLE_DIM},
};

/* Stone is blue in memory, and warms as the torch comes near. Floors stay dark even there: the
 * palette has no deep browns, and a bright floor reads as a wall. */
/* clang-format off */
static const struct {
    short wall, floor, speck, trail, treasure;
} shades[LIGHT_BRIGHTEST + 1] = {
    [LIGHT_COLD]      = { .wall = 60, .floor = 234, .speck = 234, .trail = 242, .treasure = 220},
    [LIGHT_AFTERGLOW] = { .wall = 95, .floor = 234, .speck = 234, .trail = 138, .treasure = 220},
    [LIGHT_EDGE]      = {.wall = 137, .floor = 235, .speck = 130, .trail = 173, .treasure = 220},
    [LIGHT_EDGE + 1]  = {.wall = 173, .floor = 236, .speck = 172, .trail = 215, .treasure = 220},
    [LIGHT_EDGE + 2]  = {.wall = 215, .floor = 236, .speck = 214, .trail = 215, .treasure = 227},
    [LIGHT_BRIGHTEST] = {.wall = 222, .floor = 237, .speck = 214, .trail = 222, .treasure = 227},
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

struct ink theme_ink_over(enum ink_id id, struct ink below)
{
    struct ink ink = inks[id];
    ink.ground = below.ground;
    return ink;
}

struct ink theme_ember(const struct ember_view *ember, int life)
{
    static const short glows[] = {131, 167, 208, 214, 227};
    int count = (int)COUNT_OF(glows);
    int turns_left = int_max(int_min(ember->worth / ember->size, life - 1), 0);
    int glow = turns_left * count / int_max(life, 1);
    return (struct ink){.colour = glows[glow],
                        .ground = GROUND,
                        .basic = glow < count / 2 ? BASIC_RED : BASIC_YELLOW,
                        .style = STYLE_BOLD};
}

/* The palette is a cube of six reds by six greens by six blues, and then 24 greys. */
static bool is_light(int colour)
{
    if (colour >= FIRST_GREY)
        return colour >= FIRST_GREY + 12;
    return (colour - BLACK) / 6 % 6 >= 3;
}

struct ink theme_lettering(struct ink below)
{
    below.colour = is_light(below.ground) ? BLACK : WHITE;
    return below;
}

struct ink theme_mark(enum mark_color color)
{
    return theme_lettering(marks[color]);
}

struct shade theme_shade(int light)
{
    bool is_lit = light >= LIGHT_EDGE;
    enum basic_colour basic = is_lit ? BASIC_YELLOW : BASIC_BLUE;
    int style = is_lit ? STYLE_BOLD : 0;
    short floor = shades[light].floor;
    return (struct shade){
        .wall = {.colour = shades[light].wall,
                 .ground = shades[light].wall,
                 .basic = basic,
                 .style = style},
        .floor = {.colour = shades[light].speck, .ground = floor, .basic = basic, .style = style},
        .trail = {.colour = shades[light].trail,
                  .ground = floor,
                  .basic = is_lit ? BASIC_YELLOW : BASIC_DEFAULT,
                  .style = style},
        .treasure = {.colour = shades[light].treasure,
                     .ground = floor,
                     .basic = BASIC_YELLOW,
                     .style = STYLE_BOLD},
    };
}

struct ink theme_player(int colour)
{
    return players[colour];
}

struct ink theme_token(int colour)
{
    return (struct ink){.colour = BLACK,
                        .ground = players[colour].colour,
                        .basic = players[colour].basic,
                        .style = STYLE_REVERSE};
}
