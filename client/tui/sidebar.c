#include "client/tui/sidebar.h"

#include "client/tui/board.h"
#include "protocol/rules.h"

#include <inttypes.h>

enum {
    WIDE_ENOUGH_FOR_STEPS = 24
};

void header_draw(const struct scene *scene, const char *badge, struct pen pen)
{
    const struct chart *chart = &scene->chart;
    pen_write(&pen, theme_ink(INK_BADGE), " maze ");
    if (chart->is_placed) {
        pen_printf_right(&pen, theme_ink(INK_TEXT), "  steps %" PRId64 " ", chart->steps);
        if (chart->treasures > 0)
            pen_printf_right(&pen, theme_ink(INK_GOLD), " ◆ %d of %d", chart->score,
                             chart->treasures);
    }
    if (*scene->followed)
        pen_printf_right(&pen, theme_ink(INK_ACCENT), " following %s ", scene->followed);
    else if (badge)
        pen_printf_right(&pen, theme_ink(INK_ACCENT), " %s  ", badge);

    pen_printf(&pen, theme_ink(INK_STRONG), " %s", scene->room);
    if (chart->round > 0)
        pen_printf(&pen, theme_ink(INK_FAINT), " · round %d", chart->round);
    if (chart->round > 0 && chart->mode < MODE_COUNT)
        pen_printf(&pen, theme_ink(INK_FAINT), " · %s", mode_name(chart->mode));
}

void bar_write(struct pen *pen, int width, enum ink_id ink, int part, int whole)
{
    for (int64_t x = 0; x < width; x++) {
        bool is_full = x * whole < (int64_t)part * width;
        pen_write(pen, theme_ink(is_full ? ink : INK_RULE), is_full ? "━" : "─");
    }
}

static void draw_treasures(const struct scene *scene, const struct canvas *canvas, struct rect area)
{
    const struct chart *chart = &scene->chart;
    const struct figure *hero = scene_hero(scene);
    int left = chart->left;
    if (chart->mode == MODE_RACE && scene_is_watched(scene) && scene->roster.count > 0)
        left = chart->treasures - (hero ? hero : scene->roster.rows[0])->score;
    else if (scene->is_over && chart->mode == MODE_HUNT && hero && hero->is_finished)
        left = 0; /* nobody is told of a last one that was taken out of sight */

    struct pen pen = pen_at(canvas, area, 0);
    pen_printf(&pen, theme_ink(INK_GOLD), "◆ %d", left);
    pen_write(&pen, theme_ink(INK_FAINT), " left");
    pen = pen_at(canvas, area, 1);
    bar_write(&pen, area.width, INK_GOLD, left, chart->treasures);
}

static void draw_figure(const struct scene *scene, const struct figure *figure, struct pen pen)
{
    bool has_treasures = scene->chart.treasures > 0;
    bool is_idle = figure->is_away || figure->is_waiting;
    struct ink ink = theme_ink(is_idle                       ? INK_FAINT
                               : figure == scene_hero(scene) ? INK_STRONG
                                                             : INK_TEXT);
    if (!has_treasures || pen.end - pen.x >= WIDE_ENOUGH_FOR_STEPS)
        pen_printf_right(&pen, has_treasures ? theme_ink(INK_FAINT) : ink, " %4" PRId64,
                         figure->steps);
    if (has_treasures)
        pen_printf_right(&pen, is_idle ? ink : theme_ink(INK_GOLD), " %d", figure->score);
    if (figure->is_finished && scene->chart.mode == MODE_RACE)
        pen_printf_right(&pen, theme_ink(INK_GOOD), "✓");
    board_write_token(&pen, scene, figure);
    pen.x++;
    pen_write_short(&pen, ink, figure->name);
}

static void draw_standings(const struct scene *scene, const struct canvas *canvas, struct rect area)
{
    const struct roster *roster = &scene->roster;
    const struct figure *hero = scene_hero(scene);
    struct pen pen = pen_at(canvas, area, 0);
    if (area.width >= WIDE_ENOUGH_FOR_STEPS || scene->chart.treasures == 0)
        pen_printf_right(&pen, theme_ink(INK_FAINT), "%ssteps", scene->chart.treasures ? "◆ " : "");
    pen_write(&pen, theme_ink(INK_FAINT), "Standings");

    int gap = 2 * roster->total < area.height ? 2 : 1;
    int room = (area.height - 1) / gap - (roster->total >= area.height);
    int shown = 0;
    bool is_hero_due = hero != NULL;
    /* The last row is kept for the hero, however far behind. */
    for (size_t i = 0; i < roster->count && shown < room; i++) {
        const struct figure *each = roster->rows[i];
        if ((!each->is_listed || (is_hero_due && shown == room - 1)) && each != hero)
            continue;
        is_hero_due &= each != hero;
        draw_figure(scene, each, pen_at(canvas, area, ++shown * gap));
    }
    pen = pen_at(canvas, area, shown * gap + 1);
    if (roster->total > shown)
        pen_printf(&pen, theme_ink(INK_FAINT), "and %d more", roster->total - shown);
}

void sidebar_draw(const struct scene *scene, const struct canvas *canvas, struct rect area)
{
    if (scene->chart.treasures > 0) {
        draw_treasures(scene, canvas, area);
        area.y += 3;
        area.height -= 3;
    }
    draw_standings(scene, canvas, area);
}
