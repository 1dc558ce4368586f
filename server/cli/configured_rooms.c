#include "server/cli/configured_rooms.h"

#include "engine/game/round.h"
#include "engine/maze/folder.h"
#include "protocol/rules.h"
#include "server/match/bout.h"
#include "server/match/ladder/ladder.h"
#include "server/match/open_play.h"

#include <string.h>

static bool open_mazes(const struct room_settings *room, struct maze_source *source,
                       struct maze_error *error)
{
    struct maze_options options = room->maze_options;
    options.needs_no_goal = room->rules.mode == MODE_EMBERS;
    if (!maze_argument_is_folder(room->maze))
        return maze_argument_open(room->maze ? room->maze
                                             : mode_usual_maze((enum mode_id)room->rules.mode),
                                  &options, source, error);
    bool needs_treasures =
        RULE_IS_GIVEN(&room->rules, mode) && mode_needs_treasures((enum mode_id)room->rules.mode);
    return maze_folder_open(room->maze, &options, needs_treasures, source, error);
}

bool configured_mazes_read(const struct options *options, struct room_settings *room,
                           struct maze_source *source)
{
    /* Its mode chooses its maze. A fault in the rules is found again when it starts. */
    if (room->is_ladder)
        bout_rules_settle(&room->rules, &(struct error){0});
    struct maze_error error;
    if (open_mazes(room, source, &error))
        return true;
    *source = (struct maze_source){0};
    if (config_gave(options->config, room->maze))
        config_blame(options->config, room->name, "maze", "This maze is refused:");
    maze_error_print(stderr, room->maze, &error);
    const char *ending = room->maze && !options->config ? strrchr(room->maze, '.') : NULL;
    if (ending && strcmp(ending, ".json") == 0)
        fputs("mazed: a config file is given as --config FILE\n", stderr);
    return false;
}

struct playlist *configured_playlist(const struct maze_source *source)
{
    for (size_t i = 0; i < source->count; i++)
        maze_hold(source->mazes[i]);
    return source->count > 0 ? playlist_of_mazes(source->mazes, source->count)
                             : playlist_of_spec(&source->spec);
}

static bool start_match(struct lobby *lobby, const struct room_settings *room,
                        const struct maze_source *source, struct error *error)
{
    struct room_plan plan = {.name = room->name, .code = room->code, .origin = ROOM_CONFIGURED};
    if (room->is_ladder)
        return ladder_start(lobby, &plan, room->rules, configured_playlist(source), room->landmarks,
                            error);
    if (room->landmarks)
        return fail(error, ERROR_BAD_REQUEST, "Landmarks are for a room with \"ladder\": true.");
    return open_play_start(lobby, &plan, room->rules, configured_playlist(source), error);
}

void configured_annex_open(struct lobby *lobby, const struct room_settings *room,
                           const struct maze_source *source, const char *key)
{
    struct room_plan plan = {
        .name = room->name, .code = room->code, .origin = ROOM_CONFIGURED, .annex_key = key};
    if (room->is_ladder)
        ladder_start(lobby, &plan, room->rules, configured_playlist(source), NULL,
                     &(struct error){0});
}

bool configured_room_open(struct lobby *lobby, const struct options *options,
                          const struct room_settings *room, const struct maze_source *source)
{
    struct error error;
    if (start_match(lobby, room, source, &error))
        return true;
    if (options->config)
        config_blame(options->config, room->name, NULL, error.message);
    else
        fprintf(stderr, "mazed: %s\n", error.message);
    return false;
}
