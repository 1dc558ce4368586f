/* Operations on one room. */
#include "server/room/control.h"
#include "server/room/player_list.h"
#include "server/session/admin/admin.h"

bool admin_players(struct session *session, const struct request *request, struct error *error)
{
    struct room *room = admin_room(session, request, error);
    return room && admin_reply(session, player_list_for_host(room, request->offset));
}

static bool set_paused(struct session *session, const struct request *request, bool on,
                       struct error *error)
{
    struct room *room = admin_room(session, request, error);
    if (room)
        room_set_paused(room, on);
    return room && admin_reply(session, NULL);
}

bool admin_pause(struct session *session, const struct request *request, struct error *error)
{
    return set_paused(session, request, true, error);
}

bool admin_resume(struct session *session, const struct request *request, struct error *error)
{
    return set_paused(session, request, false, error);
}

bool admin_step(struct session *session, const struct request *request, struct error *error)
{
    struct room *room = admin_room(session, request, error);
    return room && room_step(room, error) && admin_reply(session, NULL);
}

bool admin_restart(struct session *session, const struct request *request, struct error *error)
{
    struct room *room = admin_free_room(session, request, error);
    if (room)
        room_restart(room);
    return room && admin_reply(session, NULL);
}

bool admin_close(struct session *session, const struct request *request, struct error *error)
{
    struct room *room =
        admin_needs(request->room, "room", error) ? admin_free_room(session, request, error) : NULL;
    if (!room)
        return false;
    if (room_origin(room) == ROOM_KEPT)
        return admin_close_kept_room(session, room);
    /* First, since the admin may be in that room too. */
    admin_reply(session, NULL);
    room_close(room);
    return true;
}
