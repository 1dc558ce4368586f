/* What a quest adds to a scene: lives, weapons, the battle log and the riddle. */
#ifndef TUI_BATTLE_H
#define TUI_BATTLE_H

#include "client/tui/room_scene.h"

enum {
    FELLOW_MOST_LIFE = 100
};

/* For every message of a quest, after the rest of the scene has taken it in. */
void battle_update(struct room_scene *scene, const struct message *message);

/* Alive or yet to come. */
int battle_orcs_left(const struct room_scene *scene);

#endif
