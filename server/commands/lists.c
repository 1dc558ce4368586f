/* Lists that anyone may ask for, joined or not. */
#include "server/commands/commands.h"
#include "server/rooms/roster.h"

bool command_who(struct session *session, const struct request *request, struct error *error)
{
    struct room *room = session_room_meant(session, request->room, request->code, error);
    if (!room)
        return false;
    struct who_row rows[PAGE_MAX];
    session_reply(session,
                  (struct event){EVENT_WHO, .who = roster_page(room, request->offset, rows)});
    return true;
}

bool command_rooms(struct session *session, const struct request *request, struct error *error)
{
    (void)error;
    struct room_row rows[PAGE_MAX];
    struct rooms_event page =
        lobby_page(session->service->lobby, request->code, request->offset, rows);
    session_reply(session, (struct event){EVENT_ROOMS, .rooms = page});
    return true;
}
