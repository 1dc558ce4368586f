/* maze watch: the role of one who looks on. */
#include "base/memory.h"
#include "client/tui/commands.h"
#include "client/tui/online_app.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char about[] =
    "Shows a room's board and standings, round after round. Press ? there for the\n"
    "keys.\n";

static const char examples[] = "  maze watch\n"
                               "  maze watch --server maze.example.org:4000 --follow ada\n";

struct watcher {
    struct online_app online;
    const char *token;        /* not the identity's, which is an account's */
    const char *first_follow; /* from the command line, until it has been asked for */
    char follow[NAME_SIZE];   /* as last asked for, which the scene may not have heard yet */
};

static struct watcher *watcher_of(struct app *app)
{
    return CONTAINER_OF(app, struct watcher, online.app);
}

static void follow(struct watcher *watcher, const char *name)
{
    snprintf(watcher->follow, sizeof watcher->follow, "%s", name ? name : "");
    watcher->online.app.camera.is_panned = false;
    remote_watch(watcher->online.remote, &watcher->online.identity, name, watcher->token);
}

static void enter(struct online_app *online)
{
    struct watcher *watcher = watcher_of(&online->app);
    follow(watcher, watcher->first_follow);
    watcher->first_follow = NULL;
}

static bool on_refusal(struct online_app *online, const char *code)
{
    struct watcher *watcher = watcher_of(&online->app);
    if (!*watcher->follow || strcmp(code, error_code_name(ERROR_BAD_REQUEST)) != 0)
        return false;
    chat_log_note(&online->app.scene.chat_log, INK_BAD, "There is no %s here to follow.",
                  watcher->follow);
    follow(watcher, NULL);
    return true;
}

static void on_message(struct online_app *online, const struct message *message)
{
    if (message->type == EVENT_RESULT)
        online->app.result_hint = "enter hides this";
    else if (message->type == EVENT_ROUND)
        online->app.result_hint = NULL;
}

static void follow_next(struct app *app)
{
    struct watcher *watcher = watcher_of(app);
    follow(watcher, player_list_name_after(&app->scene.players, watcher->follow, false));
}

static void show_board(struct app *app)
{
    app->camera = (struct camera){.shows_ring = app->camera.shows_ring};
    if (*watcher_of(app)->follow)
        follow(watcher_of(app), NULL);
}

static const struct binding bindings[] = {
    {'f', "f", "follow", "look through the next player's fog", follow_next},
    {'b', "b", "board", "back to the whole board", show_board},
    EMBER_BINDINGS,
    {PRESS_ENTER, "enter", NULL, "hide the result", app_hide_result},
    {'r', "r", "rooms", "watch another room", online_app_pick_room},
    {PRESS_TAB, "tab", NULL, "the room's leaderboard, or ratings", online_app_show_scores},
    COMMON_BINDINGS,
};

int watch_main(int argc, char **argv)
{
    static const struct role role = {.command = "maze watch",
                                     .arrows_hint = "scroll",
                                     .arrows_help = "scroll; so do w a s d and h j k l",
                                     .on_arrow = app_pan,
                                     .bindings = bindings};
    static const struct online_app_calls calls = {
        .enter = enter, .on_refusal = on_refusal, .on_message = on_message};
    struct watcher watcher = {.online.identity = identity_from_environment()};
    const struct flag flags[] = {
        PLACE_FLAGS(&watcher.online.identity),
        {"follow", "NAME", "see only what this player sees", .text = &watcher.first_follow},
        {"token", "TOKEN", "the admin's or the projector's token, to see all of any room",
         .text = &watcher.token},
        {0},
    };
    struct command_line line = {.name = "maze watch",
                                .synopsis = "[FLAGS]",
                                .about = about,
                                .examples = examples,
                                .flags = flags};
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;

    watcher.online.identity.token = watcher.token; /* an account's is not sent */
    struct app *app = &watcher.online.app;
    struct error error;
    app_init(app, &role);
    app->badge = "watching";
    app->sees_all = watcher.token != NULL;
    if (online_app_start(&watcher.online, &calls, &error))
        app_run(app);
    else
        app_end(app, EXIT_FAILURE, error.message);
    online_app_stop(&watcher.online);
    return app_release(app);
}
