/* Operations that take a maze: by name, by spec, or as what was uploaded last. */
#include "engine/game/round.h"
#include "protocol/rules.h"
#include "server/match/open_play.h"
#include "server/session/admin/admin.h"
#include "server/session/admin/uploaded_mazes.h"
#include "server/session/deferred_reply.h"

#include <string.h>

enum {
    QUICK_FILE_BYTES = 256 * 1024
};

/* Takes over playlist. It adds its own fields to reply, and sends that. */
typedef bool playlist_use(struct session *session, const struct request *request,
                          struct playlist *playlist, json_t *reply, struct error *error);

struct maze_reply {
    struct deferred_reply reply;
    struct request request; /* holds its document */
    playlist_use *use;
    struct buffer file;
    struct uploaded_mazes mazes;
};

static bool read_mazes(struct deferred_reply *reply)
{
    struct maze_reply *self = (struct maze_reply *)reply;
    return uploaded_mazes_read(&self->mazes, &self->file, &reply->error);
}

static bool use_mazes(struct deferred_reply *reply)
{
    struct maze_reply *self = (struct maze_reply *)reply;
    json_t *fields = uploaded_mazes_describe(&self->mazes);
    bool is_used = reply->has_succeeded && reply->session &&
                   self->use(reply->session, &self->request, uploaded_mazes_take(&self->mazes),
                             fields, &reply->error);
    json_decref(fields);
    uploaded_mazes_release(&self->mazes);
    buffer_clear(&self->file);
    request_release(&self->request);
    return is_used;
}

/* Rules that are wrong are refused later. */
static struct rules rules_meant(const struct session *session, const struct request *request)
{
    const struct room *room = admin_room(session, request, &(struct error){0});
    bool is_new = !room || strcmp(request->operation, "open") == 0;
    struct rules rules = is_new ? rules_default() : room_match(room)->rules;
    rules_set_object(&rules, request->rules, &(struct error){0});
    return rules;
}

static bool with_playlist(struct session *session, const struct request *request, playlist_use *use,
                          struct error *error)
{
    struct rules rules = rules_meant(session, request);
    enum mode_id mode = (enum mode_id)rules.mode;
    struct maze_options options = {.needs_no_goal = mode == MODE_EMBERS,
                                   .format = admin_text(request, "format"),
                                   .start = admin_text(request, "start"),
                                   .exit = admin_text(request, "exit")};
    bool is_folder = admin_switch(request, "folder", false);
    if (!admin_switch(request, "uploaded", false)) {
        if (options.format || options.start || options.exit || is_folder)
            return fail(error, ERROR_BAD_REQUEST,
                        "The fields \"format\", \"start\", \"exit\" and \"folder\" are for an "
                        "uploaded maze.");
        struct playlist *playlist = playlist_named(
            request->maze ? request->maze : mode_usual_maze(mode), MAZE_MAX_SIDE, error);
        json_t *fields = must(json_object());
        bool is_used = playlist && use(session, request, playlist, fields, error);
        json_decref(fields);
        return is_used;
    }
    struct maze_reply *self = allocate(sizeof *self);
    *self = (struct maze_reply){
        .reply = {.run = read_mazes, .finish = use_mazes},
        .request = *request,
        .use = use,
        .file = admin_take_upload(session),
        .mazes = {.options = options,
                  .is_folder = is_folder,
                  .needs_treasures = RULE_IS_GIVEN(&rules, mode) && mode_needs_treasures(mode)}};
    json_incref(request->document);
    return defer_to_job(session, &self->reply,
                        self->file.length > QUICK_FILE_BYTES ? QUEUE_BULK : QUEUE_COMPUTE);
}

static bool load(struct session *session, const struct request *request, struct playlist *playlist,
                 json_t *reply, struct error *error)
{
    struct room *room = admin_free_room(session, request, error);
    if (!room) {
        playlist_free(playlist);
        return false;
    }
    const char *before = mode_name((enum mode_id)room_match(room)->rules.mode);
    const char *after = mode_name(open_play_mode_for(room_match(room), playlist));
    json_object_update_new(reply, json_pack("{ss ss}", "mode", after, "previous_mode", before));
    return open_play_load(room_match(room), playlist, error) &&
           admin_reply(session, json_incref(reply));
}

struct opening_reply {
    struct deferred_reply reply;
    json_t *fields;
};

static bool tell_opened(struct deferred_reply *reply)
{
    return admin_reply(reply->session, ((struct opening_reply *)reply)->fields);
}

/* Takes over fields. */
static bool reply_once_listed(struct session *session, json_t *fields)
{
    struct opening_reply *self = allocate(sizeof *self);
    *self = (struct opening_reply){.reply.finish = tell_opened, .fields = fields};
    defer_until_listed(session, &self->reply);
    return true;
}

static bool open_room(struct session *session, const struct request *request,
                      struct playlist *playlist, json_t *reply, struct error *error)
{
    struct room_plan plan = {.name = request->room, .code = request->code};
    struct rules rules = rules_default();
    if (!rules_set_object(&rules, request->rules, error)) {
        playlist_free(playlist);
        return false;
    }
    struct room *room = open_play_start(session->service->lobby, &plan, rules, playlist, error);
    if (!room)
        return false;
    log_line(session->service->lobby->log, "%s: opened by the host", request->room);
    return admin_switch(request, "keep", false) ? admin_keep_room(session, room, json_incref(reply))
                                                : reply_once_listed(session, json_incref(reply));
}

bool admin_load(struct session *session, const struct request *request, struct error *error)
{
    return (admin_switch(request, "uploaded", false) ||
            admin_needs(request->maze, "maze", error)) &&
           with_playlist(session, request, load, error);
}

bool admin_open(struct session *session, const struct request *request, struct error *error)
{
    if (admin_switch(request, "keep", false) &&
        storage_state(session_storage(session)) == STORAGE_OFF)
        return fail(error, ERROR_UNAVAILABLE,
                    "This server can keep no room: it was started with --data off.");
    return admin_needs(request->room, "room", error) &&
           with_playlist(session, request, open_room, error);
}
