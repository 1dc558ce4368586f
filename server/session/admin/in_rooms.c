/* Kicking, muting and announcing: in the room that the request names, or else in every room. */
#include "protocol/message.h"
#include "server/room/annex.h"
#include "server/room/chat.h"
#include "server/room/control.h"
#include "server/session/admin/admin.h"
#include "server/session/deferred_reply.h"
#include "server/session/nodes/nodes.h"

#include <string.h>

struct deed_reply {
    struct deferred_reply reply;
    struct name name; /* empty for an announcement */
    int rooms;        /* of this node's, in which it worked */
};

/* A deed is an object, so that it can go to other nodes: op, and name, on or text. Without an op it
 * only finds the player. */
static bool do_in(struct room *room, const json_t *deed, const struct name *name)
{
    const char *op = field_text(deed, "op");
    if (strcmp(op, "kick") == 0)
        return room_kick(room, name, "kicked", "The host has put you out of the room.");
    if (strcmp(op, "mute") == 0)
        return chat_mute(room, name, field_is_true(deed, "on"));
    if (strcmp(op, "announce") != 0)
        return !room_is_annex(room) && room_presence_of(room, name->key) != NULL;
    room_announce(room, field_text(deed, "text"));
    return true;
}

/* Counts where it worked. only may be NULL. */
static int do_in_rooms(const struct lobby *lobby, const struct room *only, const json_t *deed)
{
    struct name name = {0};
    name_parse(field_text(deed, "name"), &name, &(struct error){0});
    int count = 0;
    for (struct room *room = lobby_next(lobby, NULL); room; room = lobby_next(lobby, room))
        count += (!only || room == only) && do_in(room, deed, &name);
    return count;
}

json_t *answer_in_rooms(struct service *service, const json_t *question)
{
    int rooms = do_in_rooms(service->lobby, NULL, question);
    return json_pack("{si sb}", "rooms", rooms, "any", rooms > 0);
}

static bool tell(struct session *session, const struct name *name, int rooms, struct error *error)
{
    return rooms > 0 || !*name->key
               ? admin_reply(session, NULL)
               : fail(error, ERROR_BAD_REQUEST, "Nobody named %s has a seat.", name->text);
}

static bool tell_for_all(struct deferred_reply *reply)
{
    const struct deed_reply *self = (struct deed_reply *)reply;
    int rooms = self->rooms + answers_total(reply->answers, "rooms");
    if (rooms == 0 && *self->name.key && !reply->has_all_answers)
        return refuse_without_all_nodes(&reply->error);
    return tell(reply->session, &self->name, rooms, &reply->error);
}

/* The deed is done only once, so a harmless question first waits for every room to have a node. */
static bool do_on_all_nodes(struct session *session, const struct request *request,
                            const struct name *name, json_t *deed, struct error *error)
{
    const struct lobby *lobby = session->service->lobby;
    json_t *search = json_pack("{ss ss}", "ask", "in_rooms", "name", name->text);
    bool is_here = do_in_rooms(lobby, NULL, search) > 0;
    struct hearsay heard;
    if (!routing_ask_all(session, request, search, &heard))
        return true;
    /* Each node numbers its own. */
    if (name_is_for_guests(name) && is_here + answers_total(heard.answers, "any") > 1)
        return fail(error, ERROR_BAD_REQUEST, "Several rooms have a %s. Name the room too.",
                    name->text);
    struct deed_reply *self = allocate(sizeof *self);
    *self = (struct deed_reply){.reply.finish = tell_for_all, .name = *name};
    defer_to_nodes(session, &self->reply, json_incref(deed));
    self->rooms = do_in_rooms(lobby, NULL, deed);
    return true;
}

static bool act(struct session *session, const struct request *request, const struct name *name,
                struct error *error)
{
    const struct room *only = request->room ? admin_room(session, request, error) : NULL;
    if (request->room && !only)
        return false;
    if (only && !*name->key)
        hall_tell_annexes(only, json_pack("{ss}", "announce", request->text));
    json_t *deed =
        must(json_pack("{ss ss ss sb ss*}", "ask", "in_rooms", "op", request->operation, "name",
                       name->text, "on", admin_switch(request, "on", true), "text", request->text));
    bool is_taken =
        session->service->cluster && !only
            ? do_on_all_nodes(session, request, name, deed, error)
            : tell(session, name, do_in_rooms(session->service->lobby, only, deed), error);
    json_decref(deed);
    return is_taken;
}

bool admin_kick_or_mute(struct session *session, const struct request *request, struct error *error)
{
    struct name name;
    return admin_needs(request->name, "name", error) && name_parse(request->name, &name, error) &&
           act(session, request, &name, error);
}

bool admin_announce(struct session *session, const struct request *request, struct error *error)
{
    return admin_needs(request->text, "text", error) && chat_check(request->text, error) &&
           act(session, request, &(struct name){0}, error);
}
