#include "client/tui/mark_looks.h"

#include "client/tui/theme.h"

#include <stdio.h>

static void fill(struct look *look, const char *sign)
{
    snprintf(look->plain, sizeof look->plain, "%s%s", sign, sign);
    for (size_t row = 0; row < COUNT_OF(look->large); row++)
        snprintf(look->large[row], sizeof look->large[row], "%s%s%s%s", sign, sign, sign, sign);
}

static void colour(struct look *look, enum mark_color color, const struct canvas *canvas)
{
    struct ink ink = theme_mark(color);
    look->dot = look->kind == LOOK_PIECE ? look->dot : ink.ground;
    look->ink.ground = ink.ground;
    if (look->kind == LOOK_GROUND)
        look->ink = ink;
    else if (look->kind == LOOK_WALL)
        look->ink.basic = ink.basic;

    /* A wall's own colour would fill its tile, and with few colours there is no ground to tint. */
    if (look->kind == LOOK_WALL)
        fill(look, "▒");
    else if (look->kind == LOOK_GROUND && canvas->colours != 256)
        fill(look, "░");
}

/* A tile's wall is drawn on the near edge of its neighbour, which is where a real one would be,
 * and leaves the tile itself to its label. */
static void line_edges(struct look *look, const bool edges[STAY])
{
    const char *across = edges[NORTH] && edges[SOUTH] ? "═"
                         : edges[NORTH]               ? "▀"
                         : edges[SOUTH]               ? "▄"
                                                      : " ";
    snprintf(look->plain, sizeof look->plain, "%s%s", edges[WEST] ? "▌" : across,
             edges[EAST] ? "▐" : across);
    for (size_t row = 0; row < COUNT_OF(look->large); row++) {
        across = row == 0 && edges[NORTH] ? "▀" : row == 1 && edges[SOUTH] ? "▄" : " ";
        snprintf(look->large[row], sizeof look->large[row], "%s%s%s%s", edges[WEST] ? "▌" : across,
                 across, across, edges[EAST] ? "▐" : across);
    }
    look->ink = theme_ink_over(INK_MARKED_WALL, look->ink);
    look->dot = look->ink.colour;
}

void mark_look_apply(struct look *look, const struct drawing *drawing, struct point at,
                     const struct canvas *canvas)
{
    const struct mark_look *mark = drawing_at(drawing, at);
    if (mark && mark->color)
        colour(look, mark->color, canvas);

    bool edges[STAY];
    bool has_edge = false;
    for (enum direction side = NORTH; side < STAY; side++) {
        const struct mark_look *neighbour = drawing_at(drawing, point_step(at, side));
        edges[side] = neighbour && (neighbour->walls >> (side + 2) % STAY & 1);
        has_edge |= edges[side];
    }
    if (has_edge && look->kind != LOOK_PIECE)
        line_edges(look, edges);
}

struct ink mark_label_ink(const struct look *look)
{
    struct ink ink = theme_lettering(look->ink);
    ink.style = look->kind == LOOK_WALL ? STYLE_REVERSE : 0;
    return ink;
}
