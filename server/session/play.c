/* Taking a seat or a watcher's place, using it, and giving it up. */
#include "base/secrets.h"
#include "server/room/annex.h"
#include "server/room/chat.h"
#include "server/room/drawings.h"
#include "server/room/hall.h"
#include "server/room/look_alikes.h"
#include "server/room/room.h"
#include "server/room/seat.h"
#include "server/session/commands.h"
#include "server/watch/replay_viewer.h"
#include "server/watch/watcher.h"

#include <string.h>

bool session_sight(const struct session *session, struct sight *sight)
{
    const struct receiver *receiver = &session->receiver;
    if (receiver->seat)
        return seat_sight(receiver->seat, sight);
    if (receiver->viewer)
        return replay_viewer_sight(receiver->viewer, sight);
    return receiver->watcher && watcher_sight(receiver->watcher, sight);
}

struct room *session_own_room(const struct session *session)
{
    const struct receiver *receiver = &session->receiver;
    return receiver->seat      ? seat_room(receiver->seat)
           : receiver->watcher ? watcher_room(receiver->watcher)
                               : NULL;
}

struct room *session_room_meant(const struct session *session, const char *name, const char *code,
                                struct error *error)
{
    struct room *own = session_own_room(session);
    if (own && (!name || room_is_named(own, name)))
        return name ? room_hall(own) : own;
    return lobby_find(session->service->lobby, name, code, error);
}

static struct room *room_to_enter(const struct session *session, const struct request *request,
                                  struct error *error)
{
    return session_room_meant(session, request->room ? request->room : MAIN_ROOM, request->code,
                              error);
}

static bool join_with_account(struct session *session, const struct request *request,
                              struct room *room, struct error *error)
{
    const struct account *account =
        accounts_find_token(&session->service->accounts, request->token);
    struct name name;
    if (request->name && !name_parse(request->name, &name, error))
        return false;
    if (!account || (request->name && strcmp(name.key, account->name.key) != 0))
        return fail_slowly(error, ERROR_BAD_TOKEN, "That token is wrong") ||
               advise(error, ADVICE_CHECK_TOKEN);
    return bans_allow_name(&session->service->bans, &account->name, error) &&
           seat_take_as(room, &session->receiver, &account->name, error);
}

static bool join_as_guest(struct session *session, const struct request *request, struct room *room,
                          struct error *error)
{
    struct name name;
    const struct accounts *accounts = &session->service->accounts;
    bool is_named = request->name && name_parse(request->name, &name, error);
    if (is_named && !bans_allow_name(&session->service->bans, &name, error))
        return false;
    if (is_named && accounts_find(accounts, name.key))
        return fail(error, ERROR_NAME_TAKEN, "The name %s is registered.", name.text) ||
               advise(error, ADVICE_USE_TOKEN);
    if (is_named && !look_alikes_check_guest(room, accounts, &name, error))
        return false;
    return seat_take(room, &session->receiver, request->name, error);
}

bool command_join(struct session *session, const struct request *request, struct error *error)
{
    session->owes_move = false;
    session->receiver.role = request->role;
    if (request->resume)
        return seat_resume(session->service->lobby, &session->receiver, request->resume, error);
    const struct service *service = session->service;
    const struct account *account = service->cluster && request->token
                                        ? accounts_find_token(&service->accounts, request->token)
                                        : NULL;
    struct room *room =
        account ? lobby_find_annex(service->lobby, request->room ? request->room : MAIN_ROOM,
                                   &account->name)
                : NULL;
    room = room ? room : room_to_enter(session, request, error);
    return room &&
           (request->token ? join_with_account : join_as_guest)(session, request, room, error);
}

bool command_watch(struct session *session, const struct request *request, struct error *error)
{
    const char *projector = session->service->projector_token;
    bool sees_all = session_is_admin(session, request) ||
                    (projector && request->token && secret_equal(request->token, projector));
    if (request->token && !sees_all)
        return fail_slowly(error, ERROR_FORBIDDEN,
                           "That token is neither the admin's nor the projector's.");
    const struct room *named = lobby_find_any(session->service->lobby, request->room, error);
    if (request->hosts_only && named && !room_is_hosts(named))
        return fail(error, ERROR_NO_SUCH_ROOM, "The host has no room %s.", room_name(named));
    struct room *room = sees_all ? lobby_find_any(session->service->lobby, request->room, error)
                                 : room_to_enter(session, request, error);
    return room && watcher_start(room, &session->receiver, request->follow, sees_all, error);
}

bool command_move(struct session *session, const struct request *request, struct error *error)
{
    session->owes_move = false;
    return seat_act(session->receiver.seat, request->action, request->round, error);
}

bool command_map(struct session *session, const struct request *request, struct error *error)
{
    struct sight sight;
    if (!session_sight(session, &sight))
        return fail(error, ERROR_NO_ROUND, "There is no map until you are in a round.");
    session_send_map(session, sight, request->region, true);
    return true;
}

bool command_say(struct session *session, const struct request *request, struct error *error)
{
    return chat_say(session->receiver.seat, request->text, error);
}

bool command_mark(struct session *session, const struct request *request, struct error *error)
{
    struct mark_change change;
    if (!mark_change_read(request->document, &change, error))
        return false;
    drawings_mark(session->receiver.seat, &change);
    return true;
}

static void give_up_place(struct session *session)
{
    if (session->receiver.seat)
        seat_leave(session->receiver.seat);
    receiver_stop_watching(&session->receiver);
}

bool command_leave(struct session *session, const struct request *request, struct error *error)
{
    (void)request;
    (void)error;
    give_up_place(session);
    session_reply(session, (struct wire_event){.type = EVENT_OK});
    return true;
}

bool command_quit(struct session *session, const struct request *request, struct error *error)
{
    (void)request;
    (void)error;
    give_up_place(session);
    session_reply(session, (struct wire_event){.type = EVENT_BYE, .bye = {"quit", "Goodbye."}});
    return true;
}
