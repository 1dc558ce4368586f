/* Lists that anyone may ask for, joined or not. */
#include "server/room/player_list.h"
#include "server/session/commands.h"

bool command_who(struct session *session, const struct request *request, struct error *error)
{
    struct room *room = session_room_meant(session, request->room, request->code, error);
    if (!room)
        return false;
    struct who_row rows[PAGE_MAX];
    session_reply(session,
                  (struct wire_event){.type = EVENT_WHO,
                                      .who = player_list_page(room, request->offset,
                                                              session->receiver.seat, rows)});
    return true;
}

static void list_public_rooms(struct session *session, int offset)
{
    struct room_row rows[PAGE_MAX];
    struct rooms_event page = lobby_page(session->service->lobby, NULL, offset, rows);
    session_reply(session, (struct wire_event){.type = EVENT_ROOMS, .rooms = page});
}

bool command_rooms(struct session *session, const struct request *request, struct error *error)
{
    (void)error;
    struct room_row rows[PAGE_MAX];
    const struct lobby *lobby = session->service->lobby;
    int public_count = lobby_page(lobby, NULL, 0, rows).page.total;
    struct rooms_event page = lobby_page(lobby, request->code, request->offset, rows);
    if (request->code && *request->code && page.page.total == public_count)
        session_list_slowly(session, list_public_rooms, request->offset);
    else
        session_reply(session, (struct wire_event){.type = EVENT_ROOMS, .rooms = page});
    return true;
}
