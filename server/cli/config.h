/* The JSON file of --config. Mistakes go to standard error, as FILE:LINE:COLUMN: KEY: cause. */
#ifndef CLI_CONFIG_H
#define CLI_CONFIG_H

#include "base/flags.h"
#include "engine/maze/read.h"

/* A room as the host describes it. The strings are the config's, or argv's. */
struct room_settings {
    const char *name, *code;
    const char *maze; /* NULL for a fresh one each round */
    struct maze_options maze_options;
    struct rules rules;
    bool is_ladder;
    const char *landmarks; /* may be NULL */
};

struct config;

/* NULL after a mistake. */
struct config *config_load(const char *path);
void config_free(struct config *config); /* accepts NULL */

/* Reads the top level, whose keys are those flags, the room rules and the main room's maze. */
bool config_read_top(struct config *config, const struct flag *flags, struct room_settings *main);

size_t config_room_count(const struct config *config);
const char *config_room_name(const struct config *config, size_t index);

/* Reads an entry of "rooms", named by room->name, over what room holds. */
bool config_read_room(struct config *config, struct room_settings *room);

/* Whether this very string came from the config, which is then to blame for it. Accepts NULL. */
bool config_gave(const struct config *config, const char *text);

/* Prints a mistake in a room's entry, or at the top if the key is not there. key may be NULL. */
void config_blame(const struct config *config, const char *room, const char *key,
                  const char *cause);

#endif
