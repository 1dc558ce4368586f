#include "server/session/admin/admin.h"

#include "base/secrets.h"
#include "base/words.h"
#include "server/room/control.h"
#include "server/room/match.h"

#include <string.h>

bool admin_reply(struct session *session, json_t *fields)
{
    if (session)
        session_reply(session, (struct wire_event){
                                   .type = EVENT_ADMIN,
                                   .admin = {admin_operation_at(session->operation), fields}});
    json_decref(fields);
    return true;
}

bool admin_needs(const void *value, const char *field, struct error *error)
{
    return value || fail(error, ERROR_BAD_REQUEST, "This operation needs the field \"%s\".", field);
}

bool admin_switch(const struct request *request, const char *field, bool otherwise)
{
    const json_t *value = json_object_get(request->document, field);
    return json_is_boolean(value) ? json_is_true(value) : otherwise;
}

const char *admin_text(const struct request *request, const char *field)
{
    return json_string_value(json_object_get(request->document, field));
}

struct room *admin_room(const struct session *session, const struct request *request,
                        struct error *error)
{
    return lobby_find_any(session->service->lobby, request->room, error);
}

struct room *admin_free_room(const struct session *session, const struct request *request,
                             struct error *error)
{
    struct room *room = admin_room(session, request, error);
    if (!room || room_match(room)->kind->gives_way)
        return room;
    fail(error, ERROR_FORBIDDEN, "A %s is running in that room. Stop it first.",
         room_match(room)->kind->name);
    return NULL;
}

static json_t *status_of_room(const struct service *service, const struct listing *room)
{
    json_t *status = listing_status(room);
    const struct node *node =
        room->entry ? cluster_find(service->cluster, room->entry->node) : NULL;
    if (node)
        json_object_set_new(status, "node", json_string(node->address));
    return status;
}

static bool admin_status(struct session *session, const struct request *request,
                         struct error *error)
{
    (void)error;
    const struct service *service = session->service;
    const struct lobby *lobby = service->lobby;
    json_t *rooms = json_array();
    int total = 0;
    for (struct listing each = {0}; lobby_next_listing(lobby, &each); total++)
        if (total >= request->offset && json_array_size(rooms) < PAGE_MAX)
            json_array_append_new(rooms, status_of_room(service, &each));
    struct page page = page_at(request->offset, total);
    int connections = service->open_sessions.count - service->relayed_sessions;
    for (const struct node *node = service->cluster ? cluster_next(service->cluster, NULL) : NULL;
         node; node = cluster_next(service->cluster, node))
        connections += node->fence == cluster_fence(service->cluster) ? 0 : node->connections;

    static const char *const storage_states[] = {
        [STORAGE_OFF] = "off", [STORAGE_OK] = "ok", [STORAGE_FAILING] = "failing"};
    const char *storage = storage_states[storage_state(lobby->storage)];
    json_int_t seconds = (lobby->timers->now - service->started) / SECOND;
    return admin_reply(
        session, page_to_json(json_pack("{ss sI si si sb ss ss* so}", "version", MAZED_VERSION,
                                        "uptime_seconds", seconds, "connections", connections,
                                        "accounts", service->accounts.all.count, "registration",
                                        !service->is_registration_closed, "storage", storage,
                                        "projector", service->projector_link, "rooms", rooms),
                              page));
}

#define MATCH_ROW(name, where) {#name, .venue = VENUE_##where, .of_match = name},

static const struct operation {
    const char *name;
    command_function *run;
    enum venue venue;
    match_operation *of_match; /* in place of run */
} operations[] = {{"status", admin_status, VENUE_TABLES},
                  {"players", admin_players, VENUE_ROOM},
                  {"pause", admin_pause, VENUE_ROOM},
                  {"step", admin_step, VENUE_ROOM},
                  {"resume", admin_resume, VENUE_ROOM},
                  {"restart", admin_restart, VENUE_ROOM},
                  {"load", admin_load, VENUE_ROOM},
                  {"kick", admin_kick_or_mute, VENUE_NAMED_ROOM},
                  {"mute", admin_kick_or_mute, VENUE_NAMED_ROOM},
                  {"announce", admin_announce, VENUE_NAMED_ROOM},
                  {"open", admin_open, VENUE_NEW_ROOM},
                  {"close", admin_close, VENUE_ROOM},
                  {"token", admin_token, VENUE_TABLES},
                  {"registration", admin_registration, VENUE_TABLES},
                  {"backup", admin_backup},
                  {"export", admin_export, VENUE_NAMED_ROOM},
                  {"upload", admin_upload},
                  {"download", admin_download, VENUE_DOWNLOAD},
                  {"roster", admin_roster, VENUE_TABLES},
                  {"roster_check", admin_roster_check, VENUE_TABLES},
                  {"contest_status", admin_contest_status, VENUE_CONTEST},
                  {"contest_table", admin_contest_table, VENUE_CONTEST},
                  {"contest_publish", admin_contest_publish, VENUE_CONTEST},
                  {"ladder_export", admin_ladder_export, VENUE_LADDER},
                  {"cup_start", admin_cup_start, VENUE_NEW_CUP},
                  {"ban", admin_ban, VENUE_TABLES},
                  {"unban", admin_unban, VENUE_TABLES},
                  {"bans", admin_bans},
                  {"accounts", admin_accounts},
                  {"delete_account", admin_delete_account, VENUE_TABLES},
                  {"nodes", admin_nodes, VENUE_TABLES},
                  {"drain", admin_drain, VENUE_NODE},
                  MATCH_OPERATIONS(MATCH_ROW)};

const char *admin_operation_at(size_t index)
{
    return index < COUNT_OF(operations) ? operations[index].name : NULL;
}

enum venue admin_venue(const struct request *request)
{
    for (size_t i = 0; request->operation && i < COUNT_OF(operations); i++)
        if (strcmp(operations[i].name, request->operation) == 0)
            return operations[i].venue;
    return VENUE_ANY;
}

bool session_is_admin(const struct session *session, const struct request *request)
{
    const char *token = session->service->admin_token;
    return token && request->token && secret_equal(request->token, token);
}

/* Else "on":"false" would be taken for absent, and do the opposite. */
static bool check_own_fields(const struct request *request, struct error *error)
{
    static const struct {
        const char *name;
        bool is_switch;
    } fields[] = {{"on", true},         {"create", true},  {"uploaded", true},
                  {"room_mazes", true}, {"by_hand", true}, {"keep", true},
                  {"folder", true},     {"confirm", true}, {"data"},
                  {"format"},           {"start"},         {"exit"},
                  {"address"},          {"reason"},        {"node"}};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const json_t *value = json_object_get(request->document, fields[i].name);
        bool is_switch = fields[i].is_switch;
        if (value && !json_is_null(value) &&
            !(is_switch ? json_is_boolean(value) : json_is_string(value)))
            return fail(error, ERROR_BAD_REQUEST, "The field \"%s\" must be %s.", fields[i].name,
                        is_switch ? "true or false" : "a string");
    }
    return true;
}

bool command_admin(struct session *session, const struct request *request, struct error *error)
{
    /* Here and not in each operation, so that none can forget it. */
    if (!session_is_admin(session, request))
        return fail_slowly(error, ERROR_FORBIDDEN, "That needs the admin's token.");

    struct guess guess = {.typed = request->operation ? request->operation : ""};
    for (const struct operation *each = operations; each < operations + COUNT_OF(operations);
         each++) {
        if (strcmp(each->name, guess.typed) == 0) {
            session->operation = (uint8_t)(each - operations);
            return check_own_fields(request, error) &&
                   (each->run ? each->run(session, request, error)
                              : admin_run_match_operation(session, request, each->of_match, error));
        }
        guess_offer(&guess, each->name);
    }
    return fail(error, ERROR_BAD_REQUEST,
                "The field \"op\" must name an operation, such as \"%s\".",
                guess.best ? guess.best : "status");
}
