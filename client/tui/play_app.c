#include "client/tui/play_app.h"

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

static struct play_app *player_of(struct app *app)
{
    return CONTAINER_OF(app, struct play_app, online.app);
}

/* A move that waits for its turn holds back the answer, so only one is ever asked for. */
static void ask_who(struct play_app *player)
{
    struct online_app *online = &player->online;
    if (player->is_polling || !remote_has_place(online->remote))
        return;
    player->is_polling = true;
    remote_send(online->remote, must(json_pack("{ss ss}", "type", "who", "id", ID_WHO)));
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
    known_map_pass_turn(&app->scene.map);
    app_redraw(app);
}

/* A view comes as a turn ends, so it sets the beat. */
static void keep_beat(struct play_app *player)
{
    const struct room_scene *scene = &player->online.app.scene;
    int ms = scene->rules.turn_ms;
    if (scene->map.spell_count > 0 && scene->rules.clock == CLOCK_TICK)
        event_add(player->beat, &(struct timeval){ms / 1000, ms % 1000 * 1000L});
    else
        event_del(player->beat);
}

static void enter(struct online_app *online)
{
    bool changes_room = online->identity.room && *online->app.scene.room &&
                        strcmp(online->identity.room, online->app.scene.room) != 0;
    if (changes_room)
        steering_forget_keys(player_of(&online->app)->steering);
    if (online->app.dialog == &player_of(&online->app)->entrance.dialog)
        entrance_list_rooms(&player_of(&online->app)->entrance);
    else if (online->app.dialog != &player_of(&online->app)->intro.dialog)
        remote_join(online->remote, &online->identity);
}

static void end_intro(struct app *app)
{
    enter(&player_of(app)->online);
}

/* ada, then ada2 and so on, and in the end whatever the server calls a guest. */
static bool on_refusal(struct online_app *online, const char *code)
{
    struct play_app *player = player_of(&online->app);
    if (online->app.is_kiosk)
        return true; /* in ask_visitor_again */
    if (online->identity.name != player->name ||
        (strcmp(code, error_code_name(ERROR_NAME_TAKEN)) != 0 &&
         strcmp(code, error_code_name(ERROR_BAD_NAME)) != 0))
        return false;
    snprintf(player->name, sizeof player->name, "%s%d", player->login, ++player->names_tried);
    if (player->names_tried > NAMES_TO_TRY)
        online->identity.name = NULL;
    enter(online);
    return true;
}

/* Without the advice, which is about tokens and commands that a visitor does not have. */
static void ask_visitor_again(struct play_app *player, const struct message *refusal)
{
    entrance_open(&player->entrance, &player->online,
                  remote_needs_account(refusal) ? "That room takes no guests. Pick another."
                  : message_is_error(refusal, ERROR_NAME_TAKEN)
                      ? "That name is taken, or is too like one that is. Try another."
                      : field_text(refusal->json, "message"));
    entrance_list_rooms(&player->entrance);
}

static void take_finish(struct play_app *player, const json_t *finish)
{
    struct room_scene *scene = &player->online.app.scene;
    player->is_at_goal = strcmp(field_text(finish, "why"), "done") == 0;
    if (player->online.app.dialog == &player->question.dialog)
        player->online.app.dialog = NULL; /* a yes would stop the next round */
    ask_who(player);
    if (player->solo.bot_count > 0 && scene->map.mode != MODE_EMBERS)
        snprintf(scene->waiting, sizeof scene->waiting,
                 scene->map.mode == MODE_QUEST
                     ? "You have fallen, but the others fight on. Enter gives up"
                     : "The bots are still out. Enter hurries them");
}

static void take_result(struct play_app *player)
{
    struct app *app = &player->online.app;
    app->result_hint = "enter plays again · q quits";
    if (player->solo.is_hurried)
        solo_dismiss_bots(&player->solo);
    if (player->solo.waits_for_key && app->scene.map.round != app->scene.rules.rounds)
        remote_leave(player->online.remote);
}

/* A single key that waits for its turn is not worth a word. */
static void update_badge(struct play_app *player)
{
    player->online.app.badge = steering_is_auto(player->steering) ? "autopilot"
                               : steering_typed_ahead(player->steering) > 1
                                   ? "keys ahead: esc drops"
                                   : NULL;
}

/* The battle log does not say which chest was opened, and who stands on it is sent no `taken`. */
static void look_at_chest(struct play_app *player, const json_t *fight)
{
    const struct known_map *map = &player->online.app.scene.map;
    if (known_map_has_riddle(map) && strcmp(field_text(fight, "what"), "loot") == 0)
        remote_send(player->online.remote,
                    must(json_pack("{ss si si si si}", "type", "map", "x", map->at.x, "y",
                                   map->at.y, "width", 1, "height", 1)));
}

static void on_message(struct online_app *online, const struct message *message)
{
    struct app *app = &online->app;
    struct play_app *player = player_of(app);
    const struct room_scene *scene = &app->scene;
    bool embers_fade = scene->map.mode == MODE_EMBERS && scene->rules.clock == CLOCK_TICK;
    steering_fill_turns(player->steering, embers_fade ? scene->rules.turn_ms : 0);
    steering_update(player->steering, message);
    update_badge(player);
    if (message->type == EVENT_WELCOME || strcmp(field_text(message->json, "id"), ID_WHO) == 0)
        player->is_polling = false;

    if (message->type == EVENT_RESULT) {
        take_result(player);
    } else if (message->type == EVENT_VIEW) {
        keep_beat(player);
        const struct player_entry *self = room_scene_hero(scene);
        if (self && self->score != scene->map.score)
            ask_who(player);
    } else if (message->type == EVENT_FIGHT) {
        look_at_chest(player, message->json);
    } else if (message->type == EVENT_ROUND && remote_has_place(online->remote)) {
        ask_who(player);
        if (app->result_hint)
            app->result_hint = steering_is_auto(player->steering) || scene->is_paired
                                   ? NULL
                                   : "the next round is on: enter joins in";
    } else if (message->type == EVENT_FINISH) {
        take_finish(player, message->json);
    } else if (app->is_kiosk && remote_is_refusal(message)) {
        ask_visitor_again(player, message);
    }
}

static void set_auto(struct play_app *player, bool is_auto)
{
    steering_set_auto(player->steering, is_auto);
    update_badge(player);
}

static void act(struct app *app, struct action action)
{
    /* A key that is still held from the last step must not wipe the result away. */
    bool is_done = app->scene.is_over ? app->result_hint != NULL : app->scene.map.is_finished;
    if (is_done || !remote_has_place(player_of(app)->online.remote))
        return;
    app->result_hint = NULL;
    set_auto(player_of(app), false);
    steering_press(player_of(app)->steering, action);
    update_badge(player_of(app));
}

static void forget_keys(struct app *app)
{
    steering_forget_keys(player_of(app)->steering);
    update_badge(player_of(app));
}

static void walk(struct app *app, enum direction direction)
{
    act(app, (struct action){.direction = direction});
}

/* The line of spells shows why nothing comes of one that is not ready. */
static void cast(struct app *app, int number)
{
    if (number <= app->scene.map.spell_count)
        act(app, (struct action){.direction = STAY,
                                 .kind = ACTION_CAST,
                                 .word = app->scene.map.spells[number - 1].name});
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
    if (known_map_has_riddle(&app->scene.map))
        act(app, (struct action){.direction = STAY, .kind = ACTION_ANSWER, .word = text});
    else
        chat_log_note(&app->scene.chat_log, INK_BAD, "Not sent, for want of a chest: %s", text);
}

/* Only an ISBN's last digit is in question, so the others are typed already. */
static void begin_answer(struct app *app)
{
    struct prompt *prompt = &player_of(app)->prompt;
    const char *isbn = app->scene.map.riddle.isbn;
    prompt_open(prompt, app, "answer", answer);
    prompt->length = *isbn ? strlen(isbn) - 1 : 0;
    memcpy(prompt->text, isbn, prompt->length);
}

static void stay(struct app *app)
{
    walk(app, STAY);
}

static void reset(struct app *app)
{
    act(app, (struct action){.direction = STAY, .kind = ACTION_RESET});
}

static void stop(struct app *app)
{
    act(app, (struct action){.direction = STAY, .kind = ACTION_STOP});
}

static void ask_to_stop(struct app *app)
{
    const struct known_map *map = &app->scene.map;
    if (map->is_placed && !map->is_finished)
        question_open(&player_of(app)->question, app,
                      map->laps.runs > 0 ? "Stop, and keep this score?"
                                         : "Stop, with no run finished?",
                      stop);
}

static void toggle_auto(struct app *app)
{
    set_auto(player_of(app), !steering_is_auto(player_of(app)->steering));
}

/* Bots that left at once would hand over a round that they might have won. So they play on for as
 * long as they could; on the tick clock, who is still out has been slower. In laps, neither
 * steps nor turns rule anybody out. */
static void end_round(struct play_app *player)
{
    const struct room_scene *scene = &player->online.app.scene;
    if (scene->map.mode == MODE_LAPS)
        solo_hurry_bots(&player->solo, INT64_MAX);
    else if (scene->map.mode == MODE_QUEST ||
             (player->is_at_goal && scene->rules.clock == CLOCK_TICK))
        solo_dismiss_bots(&player->solo);
    else
        solo_hurry_bots(&player->solo, player->is_at_goal ? scene->map.steps : INT64_MAX);
}

static void go_again(struct app *app)
{
    struct play_app *player = player_of(app);
    struct error error;
    if (app->result_hint) {
        app->result_hint = NULL;
        if (!remote_has_place(player->online.remote))
            enter(&player->online);
        else if (app->scene.is_paired) /* after a loss by silence, a ladder waits for a move */
            remote_move(player->online.remote, STAY, app->scene.map.round);
        if (!solo_call_bots(&player->solo, app->base, app->scene.self, &error))
            app_end(app, EXIT_FAILURE, error.message);
    } else if (known_map_has_riddle(&app->scene.map)) {
        begin_answer(app);
    } else if (app->scene.map.is_finished && !app->scene.is_over) {
        end_round(player);
    }
}

static void say(struct app *app, const char *text)
{
    struct error error;
    if (app->alarm)
        chat_log_note(&app->scene.chat_log, INK_BAD, "Not sent, for want of a connection: %s",
                      text);
    else if (!chat_check(text, &error))
        chat_log_note(&app->scene.chat_log, INK_BAD, "%s", error.message);
    else
        remote_send(player_of(app)->online.remote,
                    must(json_pack("{ss ss}", "type", "say", "text", text)));
}

static void talk(struct app *app)
{
    prompt_open(&player_of(app)->prompt, app, "say", say);
}

static bool is_on_quest(const struct app *app)
{
    return app->scene.map.mode == MODE_QUEST;
}

static bool is_on_no_quest(const struct app *app)
{
    return !is_on_quest(app);
}

static bool runs_laps(const struct app *app)
{
    return app->scene.map.mode == MODE_LAPS;
}

/* Not on somebody's server, where a stray key would cost the seat. */
static bool offers_embers(const struct app *app)
{
    const struct solo *solo = &CONTAINER_OF(app, struct play_app, online.app)->solo;
    return solo->server.process != 0 && (solo->mode == MODE_HUNT || solo->mode == MODE_RACE);
}

static void switch_to_embers(struct app *app)
{
    player_of(app)->wants_embers = true;
    app_quit(app);
}

static const struct binding bindings[] = {
    {' ', "space", NULL, "stay for a turn", stay},
    {PRESS_ESCAPE, .run = forget_keys},
    {PRESS_ENTER, "enter", NULL, "play again, after a round", go_again, is_on_no_quest},
    {PRESS_ENTER, "enter", NULL, "answer a riddle; play again, after a round", go_again,
     is_on_quest},
    {'1', "1 2 3", NULL, "the wizard's spells", cast_first, is_on_quest},
    {'2', .run = cast_second},
    {'3', .run = cast_third},
    {'m', "m", "try embers", "another game: find embers by their distance", switch_to_embers,
     offers_embers},
    EMBER_BINDINGS,
    {'0', "0", "reset", "back to the start; the next run costs +15", reset, runs_laps},
    {'x', "x", "stop", "end your round, after a y", ask_to_stop, runs_laps},
    {'p', "p", "autopilot", "let the computer play; a move takes over", toggle_auto},
    {'t', "t", "talk", "talk to the room", talk},
    {'r', "r", "rooms", "go to another room", online_app_pick_room},
    {PRESS_TAB, "tab", NULL, "the room's leaderboard, or ratings", online_app_show_scores},
    COMMON_BINDINGS,
};

static const char *login_name(void)
{
    const char *name = getenv("LOGNAME") ? getenv("LOGNAME") : getenv("USER");
    const struct passwd *account = name ? NULL : getpwuid(getuid());
    return account ? account->pw_name : name;
}

static void init(struct play_app *player, const struct identity *identity)
{
    static const struct role role = {.command = "maze play",
                                     .arrows_hint = "move",
                                     .arrows_help = "move; so do w a s d and h j k l",
                                     .on_arrow = walk,
                                     .bindings = bindings};
    *player = (struct play_app){.online.identity = *identity, .names_tried = 1};
    app_init(&player->online.app, &role);
    player->online.app.camera.shows_ring = true;
    player->poll = must(event_new(player->online.app.base, -1, EV_PERSIST, on_poll, player));
    player->beat =
        must(event_new(player->online.app.base, -1, EV_PERSIST, on_beat, &player->online.app));
}

void play_app_init_kiosk(struct play_app *player, const struct identity *identity)
{
    init(player, identity);
    player->online.app.is_kiosk = true;
    entrance_open(&player->entrance, &player->online, "");
}

void play_app_init(struct play_app *player, const struct identity *identity)
{
    init(player, identity);
    const char *login = identity->name || identity->token ? NULL : login_name();
    struct name name;
    if (login && name_parse(login, &name, &(struct error){0})) {
        memcpy(player->login, name.text, NAME_SIZE);
        memcpy(player->name, name.text, NAME_SIZE);
        player->online.identity.name = player->name;
    }
}

bool play_app_join(struct play_app *player, int auto_delay_ms, bool is_auto, struct error *error)
{
    static const struct online_app_calls calls = {
        .enter = enter, .on_refusal = on_refusal, .on_message = on_message};
    struct online_app *online = &player->online;
    struct app *app = &online->app;
    bool is_solo = player->solo.server.process != 0;
    if (is_solo)
        online->identity = (struct identity){.server = player->solo.server.address,
                                             .name = online->identity.name,
                                             .role = online->identity.role};
    if (is_solo && player->solo.mode == MODE_EMBERS && !is_auto)
        ember_intro_open(&player->intro, app, end_intro);
    if (!online_app_start(online, &calls, error))
        return false;
    if (is_solo)
        remote_never_retry(online->remote);
    player->steering = steering_new(app->base, online->remote, &app->scene.map, auto_delay_ms);
    set_auto(player, is_auto);
    event_add(player->poll, &poll_interval);
    return solo_call_bots(&player->solo, app->base, online->identity.name, error);
}

int play_app_release(struct play_app *player)
{
    event_free(player->poll);
    event_free(player->beat);
    steering_free(player->steering);
    online_app_stop(&player->online);
    solo_stop(&player->solo);
    return app_release(&player->online.app);
}
