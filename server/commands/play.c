/* Taking a seat or a watcher's place, using it, and giving it up. */
#include "server/commands/commands.h"
#include "server/rooms/seat.h"
#include "server/rooms/watcher.h"

bool session_sight(const struct session *session, struct sight *sight)
{
    const struct receiver *receiver = &session->receiver;
    if (receiver->seat)
        return seat_sight(receiver->seat, sight);
    return receiver->watcher && watcher_sight(receiver->watcher, sight);
}

struct room *session_room_meant(const struct session *session, const char *name, const char *code,
                                struct error *error)
{
    const struct receiver *receiver = &session->receiver;
    struct room *own = receiver->seat      ? seat_room(receiver->seat)
                       : receiver->watcher ? watcher_room(receiver->watcher)
                                           : NULL;
    if (own && (!name || room_is_named(own, name)))
        return own;
    return lobby_find(session->service->lobby, name, code, error);
}

static struct room *room_to_enter(const struct session *session, const struct request *request,
                                  struct error *error)
{
    return session_room_meant(session, request->room ? request->room : MAIN_ROOM, request->code,
                              error);
}

bool command_join(struct session *session, const struct request *request, struct error *error)
{
    struct lobby *lobby = session->service->lobby;
    session->owes_move = false;
    if (request->resume)
        return seat_resume(lobby, &session->receiver, request->resume, error);
    if (request->token)
        return fail(error, ERROR_BAD_TOKEN, "No account has that token.");
    struct room *room = room_to_enter(session, request, error);
    return room && seat_take(room, &session->receiver, request->name, error);
}

bool command_watch(struct session *session, const struct request *request, struct error *error)
{
    struct room *room = room_to_enter(session, request, error);
    return room && watcher_start(room, &session->receiver, request->follow, error);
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
    return seat_say(session->receiver.seat, request->text, error);
}

static void give_up_place(struct session *session)
{
    if (session->receiver.seat)
        seat_leave(session->receiver.seat);
    if (session->receiver.watcher)
        watcher_stop(session->receiver.watcher);
}

bool command_leave(struct session *session, const struct request *request, struct error *error)
{
    (void)request;
    (void)error;
    give_up_place(session);
    session_reply(session, (struct event){EVENT_OK});
    return true;
}

bool command_quit(struct session *session, const struct request *request, struct error *error)
{
    (void)request;
    (void)error;
    give_up_place(session);
    session_reply(session, (struct event){EVENT_BYE, .bye = {"quit", "Goodbye."}});
    return true;
}
