/* Operations on a room and its players. */
#include "server/room/annex.h"
#include "server/room/chat.h"
#include "server/room/control.h"
#include "server/room/player_list.h"
#include "server/session/admin/admin.h"

typedef bool room_action(struct room *room, const struct request *request, const struct name *name);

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

/* Acts in the room that the request names, or else in every room. Counts where it worked. */
static bool in_rooms(struct session *session, const struct request *request, int *count,
                     room_action *act, const struct name *name, struct error *error)
{
    const struct lobby *lobby = session->service->lobby;
    struct room *only = request->room ? admin_room(session, request, error) : NULL;
    if (request->room && !only)
        return false;
    for (struct room *room = lobby_next(lobby, NULL); room; room = lobby_next(lobby, room))
        *count += (!only || room == only) && act(room, request, name);
    return true;
}

static bool kick(struct room *room, const struct request *request, const struct name *name)
{
    (void)request;
    return room_kick(room, name, "kicked", "The host has put you out of the room.");
}

static bool mute(struct room *room, const struct request *request, const struct name *name)
{
    return chat_mute(room, name, admin_switch(request, "on", true));
}

static bool announce(struct room *room, const struct request *request, const struct name *name)
{
    (void)name;
    room_announce(room, request->text);
    if (request->room)
        hall_tell_annexes(room, json_pack("{ss}", "announce", request->text));
    return true;
}

static bool act_on_player(struct session *session, const struct request *request, room_action *act,
                          struct error *error)
{
    struct name name;
    int count = 0;
    if (!admin_needs(request->name, "name", error) || !name_parse(request->name, &name, error) ||
        !in_rooms(session, request, &count, act, &name, error))
        return false;
    return count > 0 ? admin_reply(session, NULL)
                     : fail(error, ERROR_BAD_REQUEST, "Nobody named %s has a seat.", name.text);
}

bool admin_kick(struct session *session, const struct request *request, struct error *error)
{
    return act_on_player(session, request, kick, error);
}

bool admin_mute(struct session *session, const struct request *request, struct error *error)
{
    return act_on_player(session, request, mute, error);
}

bool admin_announce(struct session *session, const struct request *request, struct error *error)
{
    return admin_needs(request->text, "text", error) && chat_check(request->text, error) &&
           in_rooms(session, request, &(int){0}, announce, NULL, error) &&
           admin_reply(session, NULL);
}
