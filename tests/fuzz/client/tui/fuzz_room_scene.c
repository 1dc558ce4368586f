/* Whatever a server sends, each strategy still chooses a move and the screen can still be drawn. */
#include "tests/fuzz/fuzz.h"

#include "client/tui/board.h"
#include "client/tui/ember_panels.h"
#include "client/tui/quest_panels.h"
#include "client/tui/result.h"
#include "client/tui/sidebar.h"
#include "engine/strategies/strategy.h"

#include <assert.h>
#include <string.h>

enum {
    MOST_STRATEGIES = 16
};

struct client {
    struct room_scene scene;
    struct known_map maps[MOST_STRATEGIES];
    struct agent *agents[MOST_STRATEGIES];
};

static void check_printable(const char *text)
{
    for (; *text; text++)
        assert((uint8_t)*text >= ' ' && *text != 0x7F);
}

static void take(struct client *client, const struct message *message)
{
    room_scene_update(&client->scene, message);
    check_printable(client->scene.room);
    check_printable(client->scene.self);
    check_printable(client->scene.chat_log.lines[0].text);
    for (size_t i = 0; strategy_at(i); i++) {
        known_map_update(&client->maps[i], message);
        if (message->type == EVENT_VIEW)
            assert(agent_choose(client->agents[i]).direction <= STAY);
    }
}

static void tell(struct client *client, const char *bytes, size_t length)
{
    for (const char *end = bytes + length; bytes < end;) {
        const char *ending = memchr(bytes, '\n', (size_t)(end - bytes));
        size_t count = (size_t)((ending ? ending + 1 : end) - bytes);
        struct message message;
        if (message_parse(bytes, count, &message)) {
            take(client, &message);
            message_release(&message);
        }
        bytes += count;
    }
}

/* No terminal is open, so all is worked out and curses drops it. */
static void draw(const struct room_scene *scene, enum zoom zoom)
{
    const struct canvas canvas = {.is_unicode = true, .colours = 256};
    const struct rect space = {0, 1, 40, 12};
    struct camera camera = {.wanted = zoom, .shows_ring = true};
    camera_aim(&camera, scene, &canvas, space);
    board_draw(scene, &camera, &canvas);
    header_draw(scene, NULL, pen_at(&canvas, space, 0));
    sidebar_draw(scene, &canvas, space);
    fellowship_panel_draw(scene, &canvas, space);
    ember_sidebar_draw(scene, &canvas, space);
    ember_line_draw(scene, pen_at(&canvas, space, 0));
    spell_panel_draw(&scene->map, pen_at(&canvas, space, 0));
    chest_panel_draw(scene, &camera, &canvas, space);
    chat_log_draw(&scene->chat_log, &canvas, space);
    if (scene->result)
        result_draw(scene, &canvas, space, "");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static const enum zoom zooms[] = {ZOOM_TO_FIT, ZOOM_TINY, ZOOM_PLAIN, ZOOM_LARGE};
    struct client client = {0};
    for (size_t i = 0; strategy_at(i); i++) {
        assert(i < MOST_STRATEGIES);
        client.agents[i] = agent_new(strategy_at(i), &client.maps[i], length % 2);
    }
    tell(&client, (const char *)bytes, length);
    draw(&client.scene, zooms[length % COUNT_OF(zooms)]);
    for (size_t i = 0; strategy_at(i); i++) {
        agent_free(client.agents[i]);
        known_map_forget(&client.maps[i]);
    }
    room_scene_release(&client.scene);
    return 0;
}
