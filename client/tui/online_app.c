#include "client/tui/visit.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void send_with_code(struct visit *visit, json_t *request)
{
    if (visit->identity.code)
        json_object_set_new(request, "code", json_string(visit->identity.code));
    remote_send(visit->remote, request);
}

static void ask_for_rooms(struct visit *visit, int offset)
{
    visit->pages_due++;
    send_with_code(visit, must(json_pack("{ss si}", "type", "rooms", "offset", offset)));
}

static void take_rooms(struct visit *visit, const json_t *page)
{
    /* One that was asked for before the list was last opened would show its rooms twice. */
    if (--visit->pages_due > 0)
        return;
    picker_add_page(&visit->picker, &visit->app, json_object_get(page, "rooms"));
    if (field_int(page, "next") > 0)
        ask_for_rooms(visit, field_int(page, "next"));
}

static void enter_room(struct visit *visit, const char *room)
{
    snprintf(visit->room, sizeof visit->room, "%s", room);
    visit->identity.room = visit->room;
    visit->app.result_hint = NULL;
    visit->calls->enter(visit);
}

static void on_choice(struct app *app, const char *room)
{
    if (strcmp(room, app->scene.room) != 0)
        enter_room(CONTAINER_OF(app, struct visit, app), room);
}

void visit_pick_room(struct app *app)
{
    struct visit *visit = CONTAINER_OF(app, struct visit, app);
    picker_open(&visit->picker, app, on_choice);
    ask_for_rooms(visit, 0);
}

void visit_show_scores(struct app *app)
{
    struct visit *visit = CONTAINER_OF(app, struct visit, app);
    if (!*app->scene.room || visit->is_closed || app->alarm)
        return;
    scores_open(&visit->scores, app);
    send_with_code(visit, must(json_pack("{ss ss}", "type", "scores", "room", app->scene.room)));
}

static void note_replay(struct visit *visit, const char *key)
{
    const char *server = visit->identity.server;
    journal_note(&visit->app.scene.journal, INK_FAINT, "See it again: maze replay %s%s%s", key,
                 server ? " --server " : "", server ? server : "");
}

static void take_refusal(struct visit *visit, const json_t *error)
{
    struct app *app = &visit->app;
    const char *code = field_text(error, "code");
    if (visit->calls->on_refusal(visit, code))
        return;
    journal_note(&app->scene.journal, INK_BAD, "%s", field_text(error, "message"));
    bool was_picked = *visit->room && strcmp(visit->room, app->scene.room) != 0;
    bool lacks_main =
        !visit->identity.room && strcmp(code, error_code_name(ERROR_NO_SUCH_ROOM)) == 0;
    if (was_picked && *app->scene.room)
        enter_room(visit, app->scene.room);
    else if (was_picked || lacks_main)
        visit_pick_room(app);
    else
        app_end(app, EXIT_FAILURE, field_text(error, "message"));
}

static void on_message(void *context, const struct message *message)
{
    struct visit *visit = context;
    struct app *app = &visit->app;
    scene_update(&app->scene, message);
    if (message->type == EVENT_WELCOME || message->type == EVENT_WATCHING)
        app->alarm = NULL;
    else if (message->type == EVENT_ROOMS)
        take_rooms(visit, message->json);
    else if (message->type == EVENT_SCORES)
        scores_fill(&visit->scores, message->json);
    else if (message->type == EVENT_RESULT && result_saved_key(message->json))
        note_replay(visit, result_saved_key(message->json));
    else if (remote_is_refusal(message))
        take_refusal(visit, message->json);
    else if (message->type == EVENT_ERROR && !message_is_late_move(message))
        journal_note(&app->scene.journal, INK_BAD, "%s", field_text(message->json, "message"));
    visit->calls->on_message(visit, message);
    app_redraw(app);
}

static void on_state(void *context, enum remote_state state, const char *why)
{
    struct visit *visit = context;
    struct app *app = &visit->app;
    if (state == REMOTE_ONLINE && app->alarm) {
        visit->pages_due = 0;
        journal_note(&app->scene.journal, INK_GOOD, "Connected again.");
    } else if (state == REMOTE_RETRYING) {
        app->alarm = RECONNECTING;
    } else if (state == REMOTE_ENDED && app->result_hint) {
        visit->is_closed = true;
        app->result_hint = "q quits";
        journal_note(&app->scene.journal, INK_TEXT, "%s", why);
    } else if (state != REMOTE_ONLINE) {
        app_end(app, state == REMOTE_ENDED ? EXIT_SUCCESS : EXIT_FAILURE, why);
    }
    app_redraw(app);
}

bool visit_start(struct visit *visit, const struct visit_calls *calls, struct error *error)
{
    static const struct remote_calls remote_calls = {on_message, on_state};
    visit->calls = calls;
    visit->remote =
        remote_open(visit->app.base, visit->identity.server, &remote_calls, visit, error);
    if (visit->remote)
        calls->enter(visit);
    return visit->remote != NULL;
}

void visit_stop(struct visit *visit)
{
    if (visit->app.signal)
        remote_free(visit->remote);
    else
        remote_quit(visit->remote);
    picker_release(&visit->picker);
    scores_release(&visit->scores);
}
