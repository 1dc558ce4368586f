#include "client/tui/online_app.h"

#include "base/memory.h"
#include "base/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ID_RATINGS "ratings"

static void send_with_code(struct online_app *online, json_t *request)
{
    if (online->identity.code)
        json_object_set_new(request, "code", json_string(online->identity.code));
    remote_send(online->remote, request);
    remote_await(online->remote, true);
}

static void ask_for_rooms(struct online_app *online, int offset)
{
    online->pages_due++;
    send_with_code(online, must(json_pack("{ss si}", "type", "rooms", "offset", offset)));
}

static void take_rooms(struct online_app *online, const json_t *page)
{
    /* One that was asked for before the list was last opened would show its rooms twice. */
    if (--online->pages_due > 0)
        return;
    room_picker_add_page(&online->picker, json_object_get(page, "rooms"));
    if (field_int(page, "next") > 0)
        ask_for_rooms(online, field_int(page, "next"));
}

void online_app_enter_room(struct online_app *online, const char *room)
{
    snprintf(online->room, sizeof online->room, "%s", room);
    online->identity.room = online->room;
    online->app.result_hint = NULL;
    online->calls->enter(online);
}

static void on_choice(struct app *app, const char *room)
{
    if (strcmp(room, app->scene.room) != 0)
        online_app_enter_room(CONTAINER_OF(app, struct online_app, app), room);
}

void online_app_pick_room(struct app *app)
{
    struct online_app *online = CONTAINER_OF(app, struct online_app, app);
    room_picker_open(&online->picker, app, on_choice);
    online->picker.is_for_guests = app->is_kiosk;
    ask_for_rooms(online, 0);
}

void online_app_show_scores(struct app *app)
{
    struct online_app *online = CONTAINER_OF(app, struct online_app, app);
    if (!*app->scene.room || app->alarm)
        return;
    scores_open(&online->scores, app);
    send_with_code(online, must(json_pack("{ss ss ss}", "type", "ratings", "id", ID_RATINGS, "room",
                                          app->scene.room)));
}

/* The refusal of its ratings is what shows that a room is no ladder. */
static void ask_for_scores(struct online_app *online)
{
    send_with_code(online,
                   must(json_pack("{ss ss}", "type", "scores", "room", online->app.scene.room)));
}

static void note_replay(struct online_app *online, const char *key)
{
    const char *server = online->identity.server;
    snprintf(online->replay_note, sizeof online->replay_note, "See it again: maze replay %s%s%s",
             key, server ? " --server " : "", server ? server : "");
    unicode_make_printable(online->replay_note);
    chat_log_note(&online->app.scene.chat_log, INK_FAINT, "%s", online->replay_note);
}

static void take_refusal(struct online_app *online, const json_t *error)
{
    struct app *app = &online->app;
    const char *code = field_text(error, "code");
    if (online->calls->on_refusal(online, code))
        return;
    chat_log_note(&app->scene.chat_log, INK_BAD, "%s", field_text(error, "message"));
    bool was_picked = *online->room && strcmp(online->room, app->scene.room) != 0;
    bool lacks_main =
        !online->identity.room && strcmp(code, error_code_name(ERROR_NO_SUCH_ROOM)) == 0;
    if (was_picked && *app->scene.room)
        online_app_enter_room(online, app->scene.room);
    else if (was_picked || lacks_main)
        online_app_pick_room(app);
    else
        app_end(app, EXIT_FAILURE, field_text(error, "message"));
}

static void on_message(void *context, const struct message *message)
{
    struct online_app *online = context;
    struct app *app = &online->app;
    room_scene_update(&app->scene, message);
    if (message->type == EVENT_ROOMS || message->type == EVENT_SCORES ||
        message->type == EVENT_RATINGS || message->type == EVENT_ERROR)
        remote_await(online->remote, false);
    if (message->type == EVENT_WELCOME || message->type == EVENT_WATCHING)
        app->alarm = NULL;
    else if (message->type == EVENT_ROOMS)
        take_rooms(online, message->json);
    else if (message->type == EVENT_SCORES || message->type == EVENT_RATINGS)
        scores_fill(&online->scores, message->json);
    else if (strcmp(field_text(message->json, "id"), ID_RATINGS) == 0)
        ask_for_scores(online);
    else if (message->type == EVENT_RESULT && !app->is_kiosk && result_saved_key(message->json))
        note_replay(online, result_saved_key(message->json));
    else if (remote_is_refusal(message))
        take_refusal(online, message->json);
    else if (message->type == EVENT_ERROR && !message_is_late_move(message))
        chat_log_note(&app->scene.chat_log, INK_BAD, "%s", field_text(message->json, "message"));
    online->calls->on_message(online, message);
    if (message->type == EVENT_VIEW || message->type == EVENT_FRAME ||
        message->type == EVENT_WAITING || message->type == EVENT_ROOMS)
        app_take_keys(app);
    app_redraw(app);
}

static void on_state(void *context, enum remote_state state, const char *why)
{
    struct online_app *online = context;
    struct app *app = &online->app;
    if (state == REMOTE_ONLINE && app->alarm) {
        online->pages_due = 0;
        chat_log_note(&app->scene.chat_log, INK_GOOD, "Connected again.");
        if (!remote_has_place(online->remote))
            app->alarm = NULL;
    } else if (state == REMOTE_RETRYING) {
        app->alarm = RECONNECTING;
        chat_log_note(&app->scene.chat_log, INK_GOLD, "%s", why);
    } else if (state != REMOTE_ONLINE) {
        app->leaves_result = app->scene.is_over;
        app_end(app, state == REMOTE_ENDED ? EXIT_SUCCESS : EXIT_FAILURE, why);
    }
    app_redraw(app);
}

bool online_app_start(struct online_app *online, const struct online_app_calls *calls,
                      struct error *error)
{
    static const struct remote_calls remote_calls = {.on_message = on_message,
                                                     .on_state = on_state};
    online->calls = calls;
    online->remote =
        remote_open_for(online->app.base, &online->identity, &remote_calls, online, error);
    if (!online->remote)
        return false;
    if (!online->app.dialog)
        app_put_keys_by(&online->app);
    calls->enter(online);
    return true;
}

void online_app_stop(struct online_app *online)
{
    if (online->app.signal)
        remote_free(online->remote);
    else
        remote_quit(online->remote);
    room_picker_release(&online->picker);
    scores_release(&online->scores);
    if (*online->replay_note)
        fprintf(stderr, "%s\n", online->replay_note);
}
