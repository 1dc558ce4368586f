/* What the host sets for good: registration, and the rooms that are kept. Each is answered once it
 * is stored. */
#include "server/storage/settings.h"
#include "server/match/open_play.h"
#include "server/match/reopening.h"
#include "server/room/control.h"
#include "server/session/admin/admin.h"
#include "server/session/deferred_reply.h"

#include <stdlib.h>

struct setting_reply {
    struct deferred_reply reply;
    json_t *fields; /* for the answer, once a room is kept */
    struct name room;
    bool is_closed; /* registration */
};

static bool save(struct session *session, const char *name, const char *value,
                 struct setting_reply wish)
{
    struct setting_reply *self = allocate(sizeof *self);
    *self = wish;
    struct completion done = defer_to_storage(session, &self->reply);
    done.owner = OWNER_HOST;
    storage_save_setting(session_storage(session), name, value, done);
    return true;
}

/* Returns false. */
static bool explain(struct deferred_reply *reply, const char *what)
{
    struct error cause = reply->error;
    return fail(&reply->error, ERROR_UNAVAILABLE, "%s: %s.", what, cause.message);
}

static bool tell_registration(struct session *session)
{
    return admin_reply(
        session, json_pack("{sb}", "registration", !session->service->is_registration_closed));
}

static bool on_registration_saved(struct deferred_reply *reply)
{
    if (!reply->has_succeeded)
        return explain(reply, "That holds for now, but could not be saved for the next start");
    return !reply->session || tell_registration(reply->session);
}

void service_close_registration(struct service *service, bool on)
{
    service->is_registration_closed = on;
    log_line(service->lobby->log, "registration is %s", on ? "closed" : "open");
}

/* It holds here already, but another node's older word may have come since. */
static void confirm_registration(struct deferred_reply *reply)
{
    if (reply->service->cluster)
        reply->service->is_registration_closed = ((struct setting_reply *)reply)->is_closed;
}

bool admin_registration(struct session *session, const struct request *request, struct error *error)
{
    (void)error;
    struct service *service = session->service;
    if (!json_is_boolean(json_object_get(request->document, "on")))
        return tell_registration(session);
    service_close_registration(service, !admin_switch(request, "on", true));
    return save(session, CLOSED_REGISTRATION, service->is_registration_closed ? "true" : NULL,
                (struct setting_reply){
                    .reply = {.take_effect = confirm_registration, .finish = on_registration_saved},
                    .is_closed = service->is_registration_closed});
}

static bool save_room(struct session *session, const struct room *room, const char *plan,
                      struct setting_reply wish)
{
    char name[sizeof KEPT_ROOM_PREFIX + NAME_KEY_SIZE];
    wish.room = room_board(room).room;
    snprintf(name, sizeof name, KEPT_ROOM_PREFIX "%s", wish.room.key);
    return save(session, name, plan, wish);
}

/* NULL if it has been closed meanwhile. */
static struct room *kept_room_of(const struct deferred_reply *reply)
{
    struct room *room =
        lobby_find_key(reply->service->lobby, ((const struct setting_reply *)reply)->room.key);
    return room && room_origin(room) == ROOM_KEPT ? room : NULL;
}

static bool on_kept(struct deferred_reply *reply)
{
    json_t *fields = ((struct setting_reply *)reply)->fields;
    if (reply->has_succeeded)
        return admin_reply(reply->session, fields);
    json_decref(fields);
    if (kept_room_of(reply))
        room_set_origin(kept_room_of(reply), ROOM_OPENED);
    return explain(reply, "The room is open, but could not be kept");
}

bool admin_keep_room(struct session *session, struct room *room, json_t *fields)
{
    json_t *plan = open_play_describe(room_match(room));
    char *text = must(json_dumps(plan, JSON_COMPACT));
    room_set_origin(room, ROOM_KEPT);
    save_room(session, room, text,
              (struct setting_reply){.reply.finish = on_kept, .fields = fields});
    free(text);
    json_decref(plan);
    return true;
}

static bool on_forgotten(struct deferred_reply *reply)
{
    struct room *room = kept_room_of(reply);
    if (!reply->has_succeeded)
        return explain(reply, "The room stays open, since it would be back at the next start");
    if (room)
        room_set_origin(room, ROOM_OPENED);
    if (room && !room_match(room)->kind->gives_way)
        return fail(&reply->error, ERROR_FORBIDDEN,
                    "A %s has just begun in that room. Stop it first.",
                    room_match(room)->kind->name);
    admin_reply(reply->session, NULL);
    if (room)
        room_close(room);
    return true;
}

bool admin_close_kept_room(struct session *session, struct room *room)
{
    return save_room(session, room, NULL, (struct setting_reply){.reply.finish = on_forgotten});
}
