#include "client/tui/screen.h"

#include "base/unicode.h"
#include "client/tui/board.h"
#include "client/tui/quest_panels.h"
#include "client/tui/result.h"
#include "client/tui/sidebar.h"

/* At 80x24 these leave exactly the room that a maze of the usual 31x19 needs. */
enum {
    NARROW_SIDEBAR = 18,
    WIDE_SIDEBAR = 30,
    CHAT_LOG_ROWS = 3,
    BATTLE_LOG_ROWS = 7, /* and these, the room for a private quest's 31x15 */
};

struct layout {
    struct rect board, sidebar, status, chat_log, bottom;
};

static struct layout lay_out(struct rect all, int status_rows, bool is_quest)
{
    int side = all.width >= 100 ? WIDE_SIDEBAR : all.width >= 56 ? NARROW_SIDEBAR : 0;
    int chat_log = all.height >= 48 ? 2 * CHAT_LOG_ROWS : all.height >= 18 ? CHAT_LOG_ROWS : 1;
    if (is_quest && all.height >= 24)
        chat_log = BATTLE_LOG_ROWS;
    int middle = int_max(all.height - 2 - chat_log, 0);
    return (struct layout){
        .board = {0, 1, all.width - side, middle},
        .sidebar = {all.width - side + 2, 2, int_max(side - 3, 0), side > 0 ? middle - 1 : 0},
        .status = {1, 1 + middle, all.width - 2, status_rows},
        .chat_log = {1, 1 + middle + status_rows, all.width - 2, chat_log - status_rows},
        .bottom = {1, all.height - 1, all.width - 2, 1},
    };
}

static void write_centred(struct pen pen, enum ink_id ink, const char *text)
{
    pen_centre(&pen, unicode_width(text) + 2);
    pen_printf(&pen, theme_ink(ink), " %s ", text);
}

struct rect screen_box(const struct canvas *canvas, struct rect space, int width, int height,
                       const char *title, const char *hint)
{
    struct rect box = {.width = int_min(width + 6, space.width),
                       .height = int_min(height + 4, space.height)};
    box.x = space.x + (space.width - box.width) / 2;
    box.y = space.y + (space.height - box.height) / 2;
    canvas_outline(canvas, box, theme_ink(INK_ACCENT));
    write_centred(pen_at(canvas, box, 0), INK_STRONG, title);
    write_centred(pen_at(canvas, box, box.height - 1), INK_TEXT, hint);
    return (struct rect){box.x + 3, box.y + 2, int_max(box.width - 6, 0),
                         int_max(box.height - 4, 0)};
}

static void write_hint(struct pen *pen, const char *label, const char *hint)
{
    if (!hint || pen->x + unicode_width(label) + unicode_width(hint) >= pen->end)
        return;
    pen_write(pen, theme_ink(INK_ACCENT), label);
    pen_printf(pen, theme_ink(INK_FAINT), " %s   ", hint);
}

static void draw_hints(const struct app *app, struct pen pen)
{
    write_hint(&pen, app->canvas.is_unicode ? "←↑↓→" : "arrows", app->role->arrows_hint);
    for (const struct binding *binding = app->role->bindings; binding->key; binding++)
        write_hint(&pen, binding->label, binding->hint);
}

static void draw_notice(const struct app *app, struct rect board)
{
    bool has_map = app->scene.map.width > 0;
    struct pen pen = pen_at(&app->canvas, board, has_map ? 0 : board.height / 2);
    if (app->alarm)
        write_centred(pen, INK_ALARM, app->alarm);
    else if (*app->scene.waiting && !app->result_hint)
        write_centred(pen, INK_BADGE, app->scene.waiting);
    else if (room_scene_is_watched(&app->scene) && !app->scene.is_replay && !app->sees_all &&
             app->scene.rules.spectate == SPECTATE_NONE)
        write_centred(pen, INK_BADGE, "This room shows watchers only the standings");
}

void screen_draw(struct app *app)
{
    const struct canvas *canvas = &app->canvas;
    const struct room_scene *scene = &app->scene;
    const struct dialog *dialog = app->dialog;
    struct rect all = canvas_begin(canvas, theme_ink(INK_TEXT));
    bool is_quest = scene->map.mode == MODE_QUEST;
    bool has_spells = scene->map.spell_count > 0 && !scene->map.is_finished;
    struct layout layout = lay_out(all, app->role->draw_status || has_spells, is_quest);
    struct rect dialog_space = lay_out(all, 0, false).board;

    camera_aim(&app->camera, scene, canvas, layout.board);
    board_draw(scene, &app->camera, canvas);
    header_draw(scene, app->badge, pen_at(canvas, all, 0));
    (is_quest ? fellowship_panel_draw : sidebar_draw)(scene, canvas, layout.sidebar);
    if (app->role->draw_status)
        app->role->draw_status(app, pen_at(canvas, layout.status, 0));
    else if (has_spells)
        spell_panel_draw(&scene->map, pen_at(canvas, layout.status, 0));
    chat_log_draw(&scene->chat_log, canvas, layout.chat_log);
    chest_panel_draw(scene, &app->camera, canvas, layout.board);
    if (app->result_hint && scene->result && (!dialog || dialog->is_bottom_line))
        result_draw(scene, canvas, layout.board, app->result_hint);
    draw_notice(app, layout.board);
    if (!dialog || !dialog->is_bottom_line)
        draw_hints(app, pen_at(canvas, layout.bottom, 0));
    if (dialog)
        dialog->draw(dialog, app, dialog->is_bottom_line ? layout.bottom : dialog_space);
    canvas_show();
}
