#include "server/rooms/lobby.h"

#include "protocol/rules.h"
#include "server/rooms/state.h"

#include <string.h>

void lobby_close(struct lobby *lobby)
{
    LIST_EACH (struct room, room, &lobby->rooms, link)
        room_free(room);
}

static bool check_plan(const struct lobby *lobby, struct room_plan *plan, struct name *name,
                       struct error *error)
{
    if (!name_parse(plan->name, name, error) || !rules_settle(&plan->rules, error))
        return false;
    if (plan->code && (!*plan->code || strlen(plan->code) > CODE_MAX_BYTES))
        return fail(error, ERROR_BAD_REQUEST, "A room's code is 1 to %d bytes long.",
                    CODE_MAX_BYTES);
    enum mode_id mode = (enum mode_id)plan->rules.mode;
    if (RULE_IS_GIVEN(&plan->rules, mode) && mode_needs_treasures(mode) &&
        !playlist_always_has_treasures(plan->playlist))
        return fail(error, ERROR_BAD_REQUEST,
                    "A %s needs treasures, and this maze has none. Play it as a race.",
                    mode_name(mode));
    if (INDEX_FIND(&lobby->room_names, name->key, struct room, name.key))
        return fail(error, ERROR_ROOM_EXISTS, "There is a room %s already. Pick another name.",
                    name->text);
    if (lobby->rooms.count >= ROOMS_MAX)
        return fail(error, ERROR_FORBIDDEN, "The server has its limit of %d rooms.", ROOMS_MAX);
    return true;
}

struct room *lobby_open(struct lobby *lobby, const struct room_plan *plan, struct error *error)
{
    struct room_plan settled = *plan;
    struct name name;
    if (check_plan(lobby, &settled, &name, error))
        return room_new(lobby, &name, &settled);
    playlist_free(plan->playlist);
    return NULL;
}

struct room *lobby_find(const struct lobby *lobby, const char *name, const char *code,
                        struct error *error)
{
    struct name parsed;
    if (!name_parse(name ? name : MAIN_ROOM, &parsed, error)) {
        fail(error, ERROR_NO_SUCH_ROOM, "No room can have that name.");
        return NULL;
    }
    struct room *room = INDEX_FIND(&lobby->room_names, parsed.key, struct room, name.key);
    if (!room)
        fail(error, ERROR_NO_SUCH_ROOM, "There is no room %s. Ask for the list of rooms.",
             parsed.text);
    else if (*room->code && !(code && secret_equal(code, room->code)))
        fail(error, ERROR_FORBIDDEN, "Room %s is private, and needs the right code.", parsed.text);
    else
        return room;
    return NULL;
}

bool room_is_named(const struct room *room, const char *name)
{
    struct name parsed;
    struct error ignored;
    return name_parse(name, &parsed, &ignored) && strcmp(parsed.key, room->name.key) == 0;
}

bool lobby_is_ready(const struct lobby *lobby)
{
    LIST_EACH (struct room, room, &lobby->rooms, link)
        if (room->phase == PHASE_WAITING && !playlist_is_ready(room->playlist))
            return false;
    return true;
}

bool lobby_is_finished(const struct lobby *lobby)
{
    LIST_EACH (struct room, room, &lobby->rooms, link)
        if (room->phase != PHASE_OVER)
            return false;
    return true;
}
