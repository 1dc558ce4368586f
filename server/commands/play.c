/* Taking a seat, playing from it, and giving it up. */
#include "server/commands/commands.h"
#include "server/rooms/seat.h"

bool command_join(struct session *session, const struct request *request, struct error *error)
{
    struct lobby *lobby = session->service->lobby;
    session->owes_move = false;
    if (request->resume)
        return seat_resume(lobby, &session->receiver, request->resume, error);
    if (request->token)
        return fail(error, ERROR_BAD_TOKEN, "No account has that token.");
    struct room *room = lobby_find(lobby, request->room, request->code, error);
    return room && seat_take(room, &session->receiver, request->name, error);
}

bool command_move(struct session *session, const struct request *request, struct error *error)
{
    session->owes_move = false;
    return seat_act(session->receiver.seat, request->action, request->round, error);
}

bool command_map(struct session *session, const struct request *request, struct error *error)
{
    struct sight sight;
    if (!seat_sight(session->receiver.seat, &sight))
        return fail(error, ERROR_NO_ROUND, "There is no map until you are in a round.");
    session_send_map(session, sight, request->region, true);
    return true;
}

bool command_say(struct session *session, const struct request *request, struct error *error)
{
    return seat_say(session->receiver.seat, request->text, error);
}

bool command_leave(struct session *session, const struct request *request, struct error *error)
{
    (void)request;
    (void)error;
    seat_leave(session->receiver.seat);
    session_reply(session, (struct event){EVENT_OK});
    return true;
}

bool command_quit(struct session *session, const struct request *request, struct error *error)
{
    (void)request;
    (void)error;
    if (session->receiver.seat)
        seat_leave(session->receiver.seat);
    session_reply(session, (struct event){EVENT_BYE, .bye = {"quit", "Goodbye."}});
    return true;
}
