#include "client/tui/player.h"

#include "base/memory.h"

#include <event2/event.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ID_WHO "who"

enum {
    NAMES_TO_TRY = 9
};

static const struct timeval poll_interval = {.tv_sec = 1};

static struct player *player_of(struct app *app)
{
    return CONTAINER_OF(app, struct player, visit.app);
}

/* A move that waits for its turn holds back the answer, so only one is ever asked for. */
static void ask_who(struct player *player)
{
    struct visit *visit = &player->visit;
    if (player->is_polling || !remote_has_place(visit->remote))
        return;
    player->is_polling = true;
    remote_send(visit->remote, must(json_pack("{ss ss}", "type", "who", "id", ID_WHO)));
}

static void on_poll(evutil_socket_t unused, short what, void *context)
{
    (void)unused;
    (void)what;
    ask_who(context);
}

static void on_beat(evutil_socket_t unused, short what, void *context)
{
    (void)unused;
    (void)what;
    struct app *app = context;
    chart_pass_turn(&app->scene.chart);
    app_redraw(app);
}

/* A view comes as a turn ends, so it sets the beat. */
static void keep_beat(struct player *player)
{
    const struct scene *scene = &player->visit.app.scene;
    int ms = scene->rules.turn_ms;
    if (scene->chart.spell_count > 0 && scene->rules.clock == CLOCK_TICK)
        event_add(player->beat, &(struct timeval){ms / 1000, ms % 1000 * 1000L});
    else
        event_del(player->beat);
}

static void enter(struct visit *visit)
{
    remote_join(visit->remote, &visit->identity);
}

/* ada, then ada2 and so on, and in the end whatever the server calls a guest. */
static bool on_refusal(struct visit *visit, const char *code)
{
    struct player *player = player_of(&visit->app);
    if (visit->identity.name != player->name ||
        (strcmp(code, error_code_name(ERROR_NAME_TAKEN)) != 0 &&
         strcmp(code, error_code_name(ERROR_BAD_NAME)) != 0))
        return false;
    snprintf(player->name, sizeof player->name, "%s%d", player->login, ++player->names_tried);
    if (player->names_tried > NAMES_TO_TRY)
        visit->identity.name = NULL;
    enter(visit);
    return true;
}

static void take_result(struct player *player)
{
    struct app *app = &player->visit.app;
    app->result_hint = "enter plays again · q quits";
    if (player->solo.waits_for_key && app->scene.chart.round != app->scene.rules.rounds)
        remote_leave(player->visit.remote);
}

static void on_message(struct visit *visit, const struct message *message)
{
    struct app *app = &visit->app;
    struct player *player = player_of(app);
    steering_update(player->steering, message);
    if (message->type == EVENT_WELCOME || strcmp(field_text(message->json, "id"), ID_WHO) == 0)
        player->is_polling = false;

    if (message->type == EVENT_RESULT) {
        take_result(player);
    } else if (message->type == EVENT_VIEW) {
        keep_beat(player);
    } else if (message->type == EVENT_ROUND && remote_has_place(visit->remote)) {
        ask_who(player);
        if (app->result_hint)
            app->result_hint =
                steering_is_auto(player->steering) ? NULL : "the next round is on: enter joins in";
    } else if (message->type == EVENT_FINISH && player->solo.bot_count > 0) {
        snprintf(app->scene.waiting, sizeof app->scene.waiting,
                 app->scene.chart.mode == MODE_QUEST
                     ? "You have fallen, but the others fight on. Enter gives up"
                     : "The bots are still out. Enter ends the round");
    }
}

static void set_auto(struct player *player, bool is_auto)
{
    steering_set_auto(player->steering, is_auto);
    player->visit.app.badge = is_auto ? "autopilot" : NULL;
}

static void act(struct app *app, struct action action)
{
    /* A key that is still held from the last step must not wipe the result away. */
    if (app->scene.is_over || !remote_has_place(player_of(app)->visit.remote))
        return;
    app->result_hint = NULL;
    set_auto(player_of(app), false);
    steering_press(player_of(app)->steering, action);
}

static void walk(struct app *app, enum direction direction)
{
    act(app, (struct action){direction});
}

/* The line of spells shows why nothing comes of one that is not ready. */
static void cast(struct app *app, int number)
{
    if (number <= app->scene.chart.spell_count)
        act(app, (struct action){STAY, ACTION_CAST, app->scene.chart.spells[number - 1].name});
}

static void cast_first(struct app *app)
{
    cast(app, 1);
}

static void cast_second(struct app *app)
{
    cast(app, 2);
}

static void cast_third(struct app *app)
{
    cast(app, 3);
}

static void answer(struct app *app, const char *text)
{
    if (chart_has_riddle(&app->scene.chart))
        act(app, (struct action){STAY, ACTION_ANSWER, text});
    else
        journal_note(&app->scene.journal, INK_BAD, "Not sent, for want of a chest: %s", text);
}

/* Only an ISBN's last digit is in question, so the others are typed already. */
static void begin_answer(struct app *app)
{
    struct prompt *prompt = &player_of(app)->prompt;
    const char *isbn = app->scene.chart.riddle.isbn;
    prompt_open(prompt, app, "answer", answer);
    prompt->length = *isbn ? strlen(isbn) - 1 : 0;
    memcpy(prompt->text, isbn, prompt->length);
}

static void stay(struct app *app)
{
    walk(app, STAY);
}

static void toggle_auto(struct app *app)
{
    set_auto(player_of(app), !steering_is_auto(player_of(app)->steering));
}

static void go_again(struct app *app)
{
    struct player *player = player_of(app);
    struct error error;
    if (player->visit.is_closed) {
        app_quit(app);
    } else if (app->result_hint) {
        app->result_hint = NULL;
        if (!remote_has_place(player->visit.remote))
            enter(&player->visit);
        if (!solo_call_bots(&player->solo, app->base, app->scene.self, &error))
            app_end(app, EXIT_FAILURE, error.message);
    } else if (chart_has_riddle(&app->scene.chart)) {
        begin_answer(app);
    } else if (app->scene.chart.is_finished && !app->scene.is_over) {
        solo_dismiss_bots(&player->solo);
    }
}

static void say(struct app *app, const char *text)
{
    struct error error;
    if (app->alarm)
        journal_note(&app->scene.journal, INK_BAD, "Not sent, for want of a connection: %s", text);
    else if (!chat_check(text, &error))
        journal_note(&app->scene.journal, INK_BAD, "%s", error.message);
    else
        remote_send(player_of(app)->visit.remote,
                    must(json_pack("{ss ss}", "type", "say", "text", text)));
}

static void talk(struct app *app)
{
    prompt_open(&player_of(app)->prompt, app, "say", say);
}

static const struct binding bindings[] = {
    {' ', "space", NULL, "stay for a turn", stay},
    {PRESS_ENTER, "enter", NULL, "go again, after a round; answer a riddle", go_again},
    {'1', "1 2 3", NULL, "the wizard's spells, in a quest", cast_first},
    {'2', .run = cast_second},
    {'3', .run = cast_third},
    {'p', "p", "autopilot", "let the computer play; a move takes over", toggle_auto},
    {'t', "t", "talk", "talk to the room", talk},
    {'r', "r", "rooms", "go to another room", visit_pick_room},
    {PRESS_TAB, "tab", NULL, "the room's leaderboard", visit_show_scores},
    COMMON_BINDINGS,
};

static const char *login_name(void)
{
    const char *name = getenv("LOGNAME") ? getenv("LOGNAME") : getenv("USER");
    const struct passwd *account = name ? NULL : getpwuid(getuid());
    return account ? account->pw_name : name;
}

void player_init(struct player *player, const struct identity *identity)
{
    static const struct role role = {"maze play", "move", "move; so do w a s d and h j k l", walk,
                                     bindings};
    *player = (struct player){.visit.identity = *identity, .names_tried = 1};
    app_init(&player->visit.app, &role);
    player->poll = must(event_new(player->visit.app.base, -1, EV_PERSIST, on_poll, player));
    player->beat =
        must(event_new(player->visit.app.base, -1, EV_PERSIST, on_beat, &player->visit.app));

    const char *login = identity->name || identity->token ? NULL : login_name();
    struct name name;
    if (login && name_parse(login, &name, &(struct error){0})) {
        memcpy(player->login, name.text, NAME_SIZE);
        memcpy(player->name, name.text, NAME_SIZE);
        player->visit.identity.name = player->name;
    }
}

bool player_join(struct player *player, int auto_delay_ms, bool is_auto, struct error *error)
{
    static const struct visit_calls calls = {enter, on_refusal, on_message};
    struct visit *visit = &player->visit;
    struct app *app = &visit->app;
    bool is_solo = player->solo.server.process != 0;
    if (is_solo)
        visit->identity = (struct identity){player->solo.server.address, visit->identity.name,
                                            .role = visit->identity.role};
    if (!visit_start(visit, &calls, error))
        return false;
    if (is_solo)
        remote_never_retry(visit->remote);
    player->steering = steering_new(app->base, visit->remote, &app->scene.chart, auto_delay_ms);
    set_auto(player, is_auto);
    event_add(player->poll, &poll_interval);
    return solo_call_bots(&player->solo, app->base, visit->identity.name, error);
}

int player_release(struct player *player)
{
    event_free(player->poll);
    event_free(player->beat);
    steering_free(player->steering);
    visit_stop(&player->visit);
    solo_stop(&player->solo);
    return app_release(&player->visit.app);
}
