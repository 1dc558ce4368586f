/* Opens the rooms that the options describe. Mistakes go to standard error. */
#ifndef CLI_CONFIGURED_ROOMS_H
#define CLI_CONFIGURED_ROOMS_H

#include "engine/maze/argument.h"
#include "server/cli/options.h"
#include "server/match/playlist.h"

/* Sets source, which the caller frees, unless it returns false. */
bool configured_mazes_read(const struct options *options, struct room_settings *room,
                           struct maze_source *source);
/* A new one, which shares the source's mazes. */
struct playlist *configured_playlist(const struct maze_source *source);
bool configured_room_open(struct lobby *lobby, const struct options *options,
                          const struct room_settings *room, const struct maze_source *source);
/* Does nothing unless the room is a ladder. */
void configured_annex_open(struct lobby *lobby, const struct room_settings *room,
                           const struct maze_source *source, const char *key);

#endif
