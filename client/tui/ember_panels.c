#include "client/tui/ember_panels.h"

#include "base/unicode.h"
#include "client/tui/score_chart.h"
#include "client/tui/sidebar.h"

#include <inttypes.h>

enum {
    LAST_SECONDS = 20,
    FEWEST_EMBER_ROWS = 4,
};

static const struct {
    const char *word, *sentence;
    enum ink_id ink;
} trends[] = {
    [TREND_NONE] = {.word = "", .sentence = "", .ink = INK_TEXT},
    [TREND_SAME] = {.word = "", .sentence = "no nearer", .ink = INK_TEXT},
    [TREND_WARMER] = {.word = "warmer", .sentence = "warmer!", .ink = INK_WARMER},
    [TREND_COLDER] = {.word = "colder", .sentence = "colder", .ink = INK_COLDER},
};

void ember_header_draw(const struct room_scene *scene, struct pen *pen)
{
    const struct known_map *map = &scene->map;
    bool is_over = scene->is_over || map->is_finished || map->turn > map->turns;
    int64_t turns = is_over ? 0 : map->turns - (map->turn > 0 ? map->turn : 0);
    int64_t seconds = (turns * scene->rules.turn_ms + 999) / 1000;
    if (scene->rules.clock == CLOCK_TICK && !scene->is_replay)
        pen_printf_right(pen, theme_ink(seconds <= LAST_SECONDS ? INK_BAD : INK_STRONG),
                         "  %" PRId64 ":%02" PRId64 " left ", seconds / 60, seconds % 60);
    else
        pen_printf_right(pen, theme_ink(INK_TEXT), "  %" PRId64 " turn%s left ", turns,
                         turns == 1 ? "" : "s");
    if (map->is_placed)
        pen_printf_right(pen, theme_ink(INK_GOLD), " score %d", map->score);
}

static void draw_ember(const struct room_scene *scene, const struct ember_view *ember,
                       struct pen pen)
{
    bool is_target = ember == ember_tracker_target(&scene->tracker);
    enum trend trend = ember_tracker_trend(&scene->tracker, ember);
    struct ink ink = theme_ember(ember, scene->rules.ember_life);
    if (ember->distance >= 0) {
        pen_printf_right(&pen, theme_ink(trends[trend].ink), " %-6s", trends[trend].word);
        pen_printf_right(&pen, theme_ink(is_target ? INK_STRONG : INK_TEXT), " %2d",
                         ember->distance);
    }
    pen_write(&pen, theme_ink(INK_STRONG), is_target ? "›" : " ");
    pen_printf(&pen, ink, "%s%4d ", ember_sign(ember->size), ember->worth);
    bar_write(&pen, pen.end - pen.x, INK_ACCENT, ember->worth / ember->size,
              scene->rules.ember_life);
}

/* If they do not all fit, the newest are shown, or those from the target on. */
static void draw_embers(const struct room_scene *scene, const struct canvas *canvas,
                        struct rect area)
{
    const struct ember_list *embers = &scene->tracker.embers;
    const struct ember_view *target = ember_tracker_target(&scene->tracker);
    int shown = int_min(embers->count, area.height - 1);
    int first = int_min(embers->count - shown, target ? (int)(target - embers->items) : EMBERS_MAX);

    struct pen pen = pen_at(canvas, area, 0);
    if (target)
        pen_printf_right(&pen, theme_ink(INK_FAINT), "away       ");
    pen_write(&pen, theme_ink(INK_FAINT), "Embers");
    if (shown < embers->count)
        pen_printf_right(&pen, theme_ink(INK_FAINT), "+%d ", embers->count - shown);
    for (int i = 0; i < shown; i++)
        draw_ember(scene, &embers->items[first + i], pen_at(canvas, area, 1 + i));
}

/* The split goes by the rules and not by the embers of the moment, so that it stays put. */
void ember_sidebar_draw(const struct room_scene *scene, const struct canvas *canvas,
                        struct rect area)
{
    const struct rules *rules = &scene->rules;
    bool has_chart = score_chart_is_known(scene);
    int most = rules->ember_first + rules->ember_life / int_max(rules->ember_every, 1);
    int standings = 1 + int_min(int_max(scene->players.total, 1), 4) * (has_chart ? 2 : 1);
    struct rect embers = area;
    embers.height = int_min(1 + most, int_max(area.height - standings - 1, FEWEST_EMBER_ROWS));
    embers.height = int_min(embers.height, area.height);
    draw_embers(scene, canvas, embers);

    area.y += embers.height + 1;
    area.height -= embers.height + 1;
    (has_chart ? score_chart_draw : standings_draw)(scene, canvas, area);
}

static void draw_target(const struct room_scene *scene, struct pen pen)
{
    const struct ember_view *target = ember_tracker_target(&scene->tracker);
    if (!target) {
        pen_write(&pen, theme_ink(INK_FAINT), "No ember burns. Another will light up soon.");
        return;
    }
    enum trend trend = ember_tracker_trend(&scene->tracker, target);
    pen_printf(&pen, theme_ember(target, scene->rules.ember_life), "%s ", ember_sign(target->size));
    pen_printf(&pen, theme_ink(INK_TEXT), "The ember worth %d is ", target->worth);
    pen_printf(&pen, theme_ink(INK_STRONG), "%d away", target->distance);
    if (ember_list_find(&scene->map.seen_embers, target->id))
        pen_write(&pen, theme_ink(INK_GOLD), ": step on it!");
    else if (trend != TREND_NONE)
        pen_printf(&pen, theme_ink(trends[trend].ink), ": %s", trends[trend].sentence);
}

static void draw_takes(const struct room_scene *scene, struct pen pen)
{
    const struct take_log *log = &scene->takes;
    if (log->count > 0)
        pen_write(&pen, theme_ink(INK_FAINT), "Last taken:");
    for (size_t i = log->count; i-- > 0;) {
        const struct logged_take *take = &log->takes[i];
        const struct player_entry *taker = player_list_find(&scene->players, take->by);
        char prize[32];
        snprintf(prize, sizeof prize, " %s %d", take->size > 1 ? "◆◆" : "◆", take->worth);
        if (pen.x + 2 + unicode_width(take->by) + unicode_width(prize) > pen.end)
            return;
        pen_printf(&pen, taker ? theme_player(taker->colour) : theme_ink(INK_TEXT), "  %s",
                   take->by);
        pen_write(&pen, theme_ink(INK_GOLD), prize);
    }
}

void ember_line_draw(const struct room_scene *scene, struct pen pen)
{
    if (room_scene_is_watched(scene))
        draw_takes(scene, pen);
    else if (scene->map.is_placed && !scene->map.is_finished)
        draw_target(scene, pen);
}
