/* Rooms that players make. They get less say than the host, since the server pays for them. */
#include "protocol/rules.h"
#include "server/commands/commands.h"
#include "server/maze/bundled.h"

enum {
    MOST_SIDE = 255,
    MOST_RATE = 100,
    LEAST_TURN_MS = 20,
    LEAST_PAUSE_MS = 500,
};

static bool check_rules(const struct rules *rules, struct error *error)
{
    if (rules->rate < 1 || rules->rate > MOST_RATE)
        return fail(error, ERROR_BAD_REQUEST, "In a player's room, rate is from 1 to %d.",
                    MOST_RATE);
    if (rules->turn_ms < LEAST_TURN_MS)
        return fail(error, ERROR_BAD_REQUEST, "In a player's room, turn_ms is at least %d.",
                    LEAST_TURN_MS);
    if (rules->pause_ms < LEAST_PAUSE_MS)
        return fail(error, ERROR_BAD_REQUEST, "In a player's room, pause_ms is at least %d.",
                    LEAST_PAUSE_MS);
    return true;
}

static struct playlist *open_spec(const char *text, int most_side, struct error *error)
{
    struct maze_spec spec = maze_spec_default();
    struct maze_error cause;
    if (text && !maze_spec_parse(text, &spec, &cause))
        fail(error, ERROR_BAD_REQUEST, "The maze is a bad spec: %s.", cause.message);
    else if (spec.width > most_side || spec.height > most_side)
        fail(error, ERROR_BAD_REQUEST, "In a player's room, the maze is at most %dx%d.", most_side,
             most_side);
    else
        return playlist_of_spec(&spec);
    return NULL;
}

static struct playlist *open_bundled(const char *name, struct error *error)
{
    const struct bundled_maze *bundled = bundled_maze_find(name);
    if (bundled) {
        struct maze *maze = must(bundled_maze_load(bundled, &(struct maze_error){0}));
        return playlist_of_mazes(&maze, 1);
    }
    struct buffer names = {0};
    for (size_t i = 0; bundled_maze_at(i); i++)
        buffer_printf(&names, ", %s", bundled_maze_at(i)->name);
    fail(error, ERROR_BAD_REQUEST, "The maze must be a spec such as gen:prim:31x21, or one of%s.",
         buffer_text(&names) + 1);
    buffer_clear(&names);
    return NULL;
}

struct playlist *playlist_named(const char *maze, int most_side, struct error *error)
{
    return !maze || maze_spec_is(maze) ? open_spec(maze, most_side, error)
                                       : open_bundled(maze, error);
}

bool command_create(struct session *session, const struct request *request, struct error *error)
{
    struct room_plan plan = {.name = request->room,
                             .code = request->code,
                             .rules = rules_default(),
                             .creator = &session->receiver};
    if (!rules_set_object(&plan.rules, request->rules, error) || !check_rules(&plan.rules, error))
        return false;
    plan.playlist = playlist_named(request->maze, MOST_SIDE, error);
    if (!plan.playlist || !lobby_open(session->service->lobby, &plan, error))
        return false;
    session_reply(session, (struct event){EVENT_OK});
    return true;
}
