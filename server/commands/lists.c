/* Lists that anyone may ask for, joined or not. */
#include "server/commands/commands.h"
#include "server/rooms/roster.h"
#include "server/rooms/seat.h"

/* The room that the request names, else the one that the client is in, else the main one. */
static struct room *room_meant(const struct session *session, const struct request *request,
                               struct error *error)
{
    struct room *own = session->receiver.seat ? seat_room(session->receiver.seat) : NULL;
    if (own && (!request->room || room_is_named(own, request->room)))
        return own;
    return lobby_find(session->service->lobby, request->room, request->code, error);
}

bool command_who(struct session *session, const struct request *request, struct error *error)
{
    struct room *room = room_meant(session, request, error);
    if (!room)
        return false;
    struct who_row rows[PAGE_MAX];
    session_reply(session,
                  (struct event){EVENT_WHO, .who = roster_page(room, request->offset, rows)});
    return true;
}
