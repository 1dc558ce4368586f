#include "client/tui/score_chart.h"

#include "client/tui/sidebar.h"

enum {
    LEVELS = 8, /* in a row */
    TALLEST = 3,
};

bool score_chart_is_known(const struct room_scene *scene)
{
    const struct player_list *players = &scene->players;
    return room_scene_is_watched(scene) && players->count > 0 && !players->rows[0]->is_score_hidden;
}

/* The width is the whole round, and the height the leader's score. */
static void draw_curve(const struct room_scene *scene, const struct player_entry *player,
                       const struct canvas *canvas, struct rect area)
{
    static const char *const blocks[LEVELS + 1] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    int64_t top = int_max(scene->players.rows[0]->score, 1);
    int64_t turns = scene->map.turns;
    for (int x = 0; x < area.width; x++) {
        bool is_past = x * turns / area.width <= scene->map.turn;
        int64_t score = is_past
                            ? take_log_score_at(&scene->takes, player, (x + 1) * turns / area.width)
                            : SCORE_UNKNOWN;
        score = score < top ? score : top;
        int level = score < 0 ? 0 : 1 + (int)(score * (LEVELS * area.height - 1) / top);
        for (int y = 0; y < area.height; y++) {
            struct pen pen = pen_at(canvas, area, area.height - 1 - y);
            pen.x += x;
            if (level == 0 && y == 0)
                pen_write(&pen, theme_ink(INK_RULE), "·");
            else
                pen_write(&pen, theme_player(player->colour),
                          blocks[int_min(int_max(level - LEVELS * y, 0), LEVELS)]);
        }
    }
}

void score_chart_draw(const struct room_scene *scene, const struct canvas *canvas, struct rect area)
{
    const struct player_list *players = &scene->players;
    int count = int_max(int_min((int)players->count, (area.height - 1) / 2), 0);
    struct pen pen = pen_at(canvas, area, 0);
    pen_write(&pen, theme_ink(INK_FAINT), "Scores over time");
    if (players->total > count)
        pen_printf_right(&pen, theme_ink(INK_FAINT), "+%d", players->total - count);

    const struct player_entry *hero = room_scene_hero(scene);
    for (int i = 0; i < count; i++) {
        /* The last place is kept for the hero, however far behind. */
        const struct player_entry *player = hero && i == count - 1 ? hero : players->rows[i];
        if (hero && player == hero)
            hero = NULL;
        int height = int_min((area.height - 1) / count - 1, TALLEST);
        int row = 1 + i * (1 + height);
        standings_draw_player(scene, player, pen_at(canvas, area, row));
        draw_curve(scene, player, canvas,
                   (struct rect){area.x, area.y + row + 1, area.width, height});
    }
}
