#include "client/tui/result.h"

#include "base/unicode.h"
#include "client/tui/screen.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    WIDTH = 44,
    HEAD_ROWS = 3,
};

/* Rounded down, so that only the best itself is 100%. */
static void write_share_of_best(const json_t *result, const json_t *row, struct pen *pen,
                                struct ink ink)
{
    int best = field_int(result, "best");
    if (best > 0)
        pen_printf_right(pen, ink, " %7" PRId64 "%%",
                         (int64_t)field_int(row, "score") * 100 / best);
}

static void write_effort(const struct room_scene *scene, const json_t *row, struct pen *pen,
                         struct ink ink)
{
    if (scene->rules.clock == CLOCK_TICK)
        pen_printf_right(pen, ink, " %6d", field_int(row, "turns"));
    pen_printf_right(pen, ink, " %6d", field_int(row, "steps"));
}

static void draw_embers_heading(const json_t *result, struct pen pen)
{
    int best = field_int(result, "best");
    pen_printf_right(&pen, theme_ink(INK_FAINT), "score%s", best > 0 ? "  of best" : "");
    if (best > 0)
        pen_printf(&pen, theme_ink(INK_FAINT), " best %s %d",
                   field_is_true(result, "best_exact") ? "possible is" : "is at most", best);
}

static void draw_heading(const struct room_scene *scene, struct pen pen)
{
    pen_printf_right(&pen, theme_ink(INK_FAINT), "%s  steps%s",
                     scene->map.mode == MODE_QUEST ? "orcs" : "◆",
                     scene->rules.clock == CLOCK_TICK ? "  turns" : "");
    bool collects_all = scene->map.mode == MODE_RACE ||
                        json_array_size(json_object_get(scene->result, "ranking")) == 1;
    if (collects_all && field_int(scene->result, "par") > 0)
        pen_printf(&pen, theme_ink(INK_FAINT), " par is %d steps", field_int(scene->result, "par"));
}

static void draw_row(const struct room_scene *scene, const json_t *row, struct pen pen)
{
    char name[NAME_SIZE];
    COPY_TEXT(name, row, "name");
    const struct player_entry *entry = player_list_find(&scene->players, name);
    bool is_self = strcmp(name, scene->self) == 0;
    struct ink ink = theme_ink(is_self ? INK_STRONG : INK_TEXT);

    if (scene->map.mode == MODE_EMBERS)
        write_share_of_best(scene->result, row, &pen, ink);
    else
        write_effort(scene, row, &pen, ink);
    pen_printf_right(&pen, theme_ink(INK_GOLD), " %4d", field_int(row, "score"));
    if (scene->map.mode == MODE_RACE && !field_is_true(row, "finished"))
        pen_printf_right(&pen, theme_ink(INK_FAINT), " unfinished");
    pen_printf(&pen, ink, "%s%2d  ", is_self ? "›" : " ", field_int(row, "rank"));
    pen_write_short(&pen, entry && !is_self ? theme_player(entry->colour) : ink, name);
}

void result_draw(const struct room_scene *scene, const struct canvas *canvas, struct rect space,
                 const char *hint)
{
    const json_t *ranking = json_object_get(scene->result, "ranking");
    const json_t *you = json_object_get(scene->result, "you");
    int count = (int)json_array_size(ranking);
    const char *key = result_saved_key(scene->result);
    char text[NAME_SIZE + 64];
    snprintf(text, sizeof text, "Round %d%s%s", field_int(scene->result, "round"),
             key ? " · replay " : "", key ? key : "");
    struct rect inside = screen_box(canvas, space, WIDTH, HEAD_ROWS + count, text, hint);

    result_headline(scene, text, sizeof text);
    struct pen pen = pen_at(canvas, inside, 0);
    pen_centre(&pen, unicode_width(text));
    bool is_defeat = scene->map.mode == MODE_QUEST && !result_is_victory(scene->result);
    pen_write(&pen, theme_ink(is_defeat ? INK_BAD : INK_GOLD), text);
    pen = pen_at(canvas, inside, HEAD_ROWS - 1);
    if (scene->map.mode == MODE_EMBERS)
        draw_embers_heading(scene->result, pen);
    else
        draw_heading(scene, pen);

    /* The last row is the player's own, if that has not come by then. */
    int shown = int_min(count, inside.height - HEAD_ROWS);
    for (int i = 0; i < shown; i++) {
        const json_t *row = you && i == shown - 1 ? you : json_array_get(ranking, (size_t)i);
        if (strcmp(field_text(row, "name"), field_text(you, "name")) == 0)
            you = NULL;
        draw_row(scene, row, pen_at(canvas, inside, HEAD_ROWS + i));
    }
}
