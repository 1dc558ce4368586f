/* Under which name a person sits: the account that the connection has shown, or a guest's. */
#include "server/room/look_alikes.h"
#include "server/room/room.h"
#include "server/room/seat.h"
#include "server/session/text/state.h"

#include <stdio.h>
#include <string.h>

static bool is_same_name(const char *typed, const char *other)
{
    struct name a;
    struct name b;
    struct error ignored;
    return name_parse(typed, &a, &ignored) && name_parse(other, &b, &ignored) &&
           strcmp(a.key, b.key) == 0;
}

void seating_add_token(const struct text *text, struct request *join)
{
    if (!*text->token || join->token || join->resume)
        return;
    /* The host may have replaced the token since. */
    const struct account *account =
        accounts_find_token(&text->session->service->accounts, text->token);
    if (account && (!join->name || is_same_name(join->name, account->name.text)))
        join->token = text->token;
}

void seating_note_join(struct text *text, const struct request *join)
{
    text->is_unnamed = !join->name && !join->token && !join->resume;
    if (join->token && join->token != text->token)
        snprintf(text->token, sizeof text->token, "%s", join->token);
}

/* Finds the likely refusals beforehand, so that a slip does not cost the present seat. */
static bool check_join(const struct session *session, const struct request *join,
                       struct error *error)
{
    const struct service *service = session->service;
    struct name name;
    const struct room *room = lobby_find_any(service->lobby, join->room, error);
    bool is_listed = lobby_find_listing(service->lobby, join->room, &(struct listing){0});
    if (!is_listed || !name_parse(join->name, &name, error))
        return false;
    if (join->token)
        return true;
    if (accounts_find(&service->accounts, name.key))
        return fail(error, ERROR_NAME_TAKEN,
                    "The name %s is registered. Type leave and then login TOKEN, or pick another.",
                    name.text);
    /* The code is not checked yet, and a private room must not tell who sits in it. */
    bool may_look = room && (room == seat_room(session->receiver.seat) ||
                             lobby_has_public_room(service->lobby, join->room));
    if (may_look && !look_alikes_check_guest(room, &service->accounts, &name, error))
        return false;
    return !lobby_has_stranger_named(service->lobby, &name, &session->receiver) ||
           fail(error, ERROR_NAME_TAKEN, "The name %s is in use. Pick another.", name.text);
}

static void explain_swap(struct text *text, const struct request *join)
{
    const struct seat *seat = text->session->receiver.seat;
    const char *room = join->room ? join->room : text->room;
    bool is_main = is_same_name(room, MAIN_ROOM);
    bool is_public = lobby_has_public_room(text->session->service->lobby, room);
    text_say(text, "You are playing as %s. To start again, type leave and then:", seat_name(seat));
    text_say(text, "  %s %s%s%s%s", join->role == ROLE_WIZARD ? "wizard" : "join", join->name,
             is_main ? "" : " ", is_main ? "" : room, is_public ? "" : " CODE");
}

bool seating_allows_swap(struct text *text, const struct request *join)
{
    const struct seat *seat = text->session->receiver.seat;
    const struct room *room = seat_room(seat);
    bool is_same_place =
        join->role == ROLE_USUAL && (!join->room || room_is_named(room, join->room));
    if (is_same_place && is_same_name(join->name, seat_name(seat))) {
        text_say(text, "You are playing as %s already.", seat_name(seat));
        return false;
    }
    struct error error;
    if (!check_join(text->session, join, &error)) {
        refusal_show(text, join, &error);
        return false;
    }
    /* Only when nothing is lost by it. A room other than main may close behind its last player. */
    if (text->is_unnamed && is_same_place && room_is_named(room, MAIN_ROOM) &&
        text->can_start_over && text->mode != MODE_QUEST && text->score == 0)
        return true;
    explain_swap(text, join);
    return false;
}
