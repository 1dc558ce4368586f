/* maze replay: the role of one who looks back on a round. */
#include "base/memory.h"
#include "base/words.h"
#include "client/tui/commands.h"
#include "client/tui/prompt.h"
#include "client/tui/replay_controls.h"
#include "client/tui/speeds.h"

#include <event2/event.h>
#include <limits.h>
#include <stdlib.h>

enum {
    SEEKS_FROM_END_TO_END = 10
};

/* A server hangs up on a silent client, and a paused replay is one. */
static const struct timeval ping_interval = {.tv_sec = 5};

static const char about[] =
    "Shows a round that has ended: from a replay file, or from a server by the\n"
    "round's key. Pause, step, seek, and look through any player's fog. Press ? there\n"
    "for the keys.\n";

static const char examples[] =
    "  maze replay ~/.local/state/mazed/4000/replays/khz2r9aq7sebwfmw6qxd.jsonl\n"
    "  maze replay khz2r9aq7sebwfmw6qxd --server maze.example.org:4000 --follow ada\n";

struct viewer {
    struct app app;
    struct replay_source source;
    struct replay_controls controls;
    struct prompt prompt;
    bool has_screen;
};

static struct replay_controls *controls_of(struct app *app)
{
    return &CONTAINER_OF(app, struct viewer, app)->controls;
}

static void on_message(void *context, const struct message *message)
{
    struct viewer *viewer = context;
    struct app *app = &viewer->app;
    bool is_current = replay_controls_update(&viewer->controls, message);
    room_scene_update(&app->scene, message);
    if (message->type == EVENT_ERROR) {
        struct error error;
        replay_source_explain(&viewer->source, message, &error);
        app_end(app, EXIT_FAILURE, error.message);
    } else if (message->type == EVENT_WATCHING) {
        app->alarm = app->result_hint = NULL;
        if (!viewer->has_screen)
            event_base_loopbreak(app->base);
    } else if (message->type == EVENT_RESULT && is_current) {
        app->result_hint = "space plays again · enter hides this";
    }
    if (message->type == EVENT_FRAME)
        app_take_keys(app);
    /* Between these and the first frame, the board is blank. */
    if (viewer->has_screen && message->type != EVENT_WATCHING && message->type != EVENT_ROUND &&
        message->type != EVENT_MAP && message->type != EVENT_MARKS)
        app_redraw(app);
}

static void on_state(void *context, enum remote_state state, const char *why)
{
    struct viewer *viewer = context;
    struct app *app = &viewer->app;
    if (state == REMOTE_RETRYING && viewer->has_screen)
        app->alarm = RECONNECTING;
    else if (state != REMOTE_ONLINE)
        app_end(app, EXIT_FAILURE, why);
    else if (app->alarm)
        replay_controls_connect(&viewer->controls, viewer->controls.remote);
    if (viewer->has_screen)
        app_redraw(app);
}

static void on_ping(evutil_socket_t unused, short what, void *remote)
{
    (void)unused;
    (void)what;
    remote_send(remote, must(json_pack("{ss}", "type", "ping")));
}

static void toggle(struct app *app)
{
    replay_controls_toggle(controls_of(app));
}

static void step_back(struct app *app)
{
    replay_controls_step(controls_of(app), -1);
}

static void step_on(struct app *app)
{
    replay_controls_step(controls_of(app), 1);
}

static void faster(struct app *app)
{
    replay_controls_shift(controls_of(app), true);
}

static void slower(struct app *app)
{
    replay_controls_shift(controls_of(app), false);
}

static void leap(struct replay_controls *controls, int sign)
{
    replay_controls_seek(controls, controls->turn +
                                       sign * int_max(controls->turns / SEEKS_FROM_END_TO_END, 1));
}

static void leap_back(struct app *app)
{
    leap(controls_of(app), -1);
}

static void leap_on(struct app *app)
{
    leap(controls_of(app), 1);
}

static void go_to(struct app *app, const char *text)
{
    struct replay_controls *controls = controls_of(app);
    int turn = 0;
    if (word_to_int(text, 0, INT_MAX, &turn))
        replay_controls_step(controls, turn - controls->turn > controls->turns
                                           ? controls->turns
                                           : turn - controls->turn);
    else
        chat_log_note(&app->scene.chat_log, INK_BAD, "A turn is a number from 0 to %d.",
                      controls->turns);
}

static void ask_for_turn(struct app *app)
{
    prompt_open(&CONTAINER_OF(app, struct viewer, app)->prompt, app, "go to turn", go_to);
}

static void follow_next(struct app *app)
{
    const char *next = player_list_name_after(&app->scene.players, controls_of(app)->follow, true);
    app->camera.is_panned = false;
    replay_controls_follow(controls_of(app), next ? next : "");
}

static void show_board(struct app *app)
{
    app->camera = (struct camera){.shows_ring = app->camera.shows_ring};
    replay_controls_follow(controls_of(app), "");
}

static void draw_progress(struct app *app, struct pen pen)
{
    replay_controls_draw(controls_of(app), pen);
}

static const struct binding bindings[] = {
    {' ', "space", "pause", "pause, or play", toggle},
    {PRESS_ARROW + WEST, "←→", "step", "a turn back or on; so do , and .", step_back},
    {PRESS_ARROW + EAST, .run = step_on},
    {',', .run = step_back},
    {'.', .run = step_on},
    {PRESS_ARROW + NORTH, "↑↓", "speed", "faster or slower; so do + and -", faster},
    {PRESS_ARROW + SOUTH, .run = slower},
    {'+', .run = faster},
    {'-', .run = slower},
    {'[', "[]", "seek", "a tenth of the round back or on", leap_back},
    {']', .run = leap_on},
    {'g', "g", NULL, "go to a turn", ask_for_turn},
    {'f', "f", "fog", "look through the next player's fog", follow_next},
    {'b', "b", NULL, "back to the whole board", show_board},
    EMBER_BINDINGS,
    {PRESS_ENTER, "enter", NULL, "hide the result", app_hide_result},
    COMMON_BINDINGS,
};

static void view(struct viewer *viewer)
{
    static const struct remote_calls calls = {.on_message = on_message, .on_state = on_state};
    struct app *app = &viewer->app;
    struct error error;
    struct remote *remote = remote_open(app->base, viewer->source.server, &calls, viewer, &error);
    if (!remote) {
        app_end(app, EXIT_FAILURE, error.message);
        return;
    }
    if (viewer->source.is_file)
        remote_never_retry(remote);
    struct event *ping = must(event_new(app->base, -1, EV_PERSIST, on_ping, remote));
    event_add(ping, &ping_interval);
    replay_controls_connect(&viewer->controls, remote);

    app_put_keys_by(app);

    /* Until the first answer, so that a refusal is printed on the screen as it was. */
    event_base_dispatch(app->base);
    viewer->has_screen = !app->has_ended;
    if (viewer->has_screen)
        app_run(app);
    event_free(ping);
    remote_quit(remote);
}

int replay_main(int argc, char **argv)
{
    static const struct role role = {.command = "maze replay",
                                     .arrows_hint = NULL,
                                     .arrows_help = "scroll; so do h j k l",
                                     .on_arrow = app_pan,
                                     .bindings = bindings,
                                     .arrows_label = "w a s d",
                                     .draw_status = draw_progress};
    struct viewer viewer = {.controls = {.source = &viewer.source, .speed = USUAL_SPEED}};
    struct replay_controls *controls = &viewer.controls;
    struct identity identity = identity_from_environment();
    const char *follow = NULL;
    const struct flag flags[] = {
        {"server", "HOST:PORT", "the server that has KEY, or tls://HOST:PORT (MAZE_SERVER)",
         .text = &identity.server},
        {"code", "CODE", "for a round in a private room (MAZE_CODE)", .text = &identity.code},
        {"token", "TOKEN", "the admin's token, for a replay that is withheld (MAZE_TOKEN)",
         .text = &identity.token},
        {"follow", "NAME", "see only what this player sees", .text = &follow},
        {"from", "TURN", "start at this turn (0)", .number = &controls->turn, .high = INT_MAX},
        {"speed", "N", "turns a second (10)", .number = &controls->speed, 1, TOP_SPEED},
        {"paused", NULL, "start paused", .on = &controls->is_paused},
        {0},
    };
    struct command_line line = {.name = "maze replay",
                                .synopsis = "FILE|KEY [FLAGS]",
                                .about = about,
                                .examples = examples,
                                .flags = flags,
                                .min_operands = 1,
                                .max_operands = 1};
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    struct name name = {0};
    struct error error;
    if (follow && !name_parse(follow, &name, &error))
        return flags_mistake(&line, "%s", error.message);
    replay_controls_follow(controls, name.text);

    app_init(&viewer.app, &role);
    viewer.app.badge = "replay";
    if (replay_source_open(&viewer.source, line.operands[0], &identity, &error))
        view(&viewer);
    else
        app_end(&viewer.app, EXIT_FAILURE, error.message);
    replay_source_close(&viewer.source);
    return app_release(&viewer.app);
}
