/* The parts of the screen that only a quest has. */
#ifndef TUI_QUEST_PANELS_H
#define TUI_QUEST_PANELS_H

#include "client/tui/camera.h"

/* In the sidebar's place: the orcs, and each fellow's life and weapon. */
void fellowship_panel_draw(const struct room_scene *scene, const struct canvas *canvas,
                           struct rect area);

/* The wizard's keys, and how long each spell has to wait. */
void spell_panel_draw(const struct known_map *map, struct pen pen);

/* What the chest underfoot asks, if there is one, on the side of space that hides the least. */
void chest_panel_draw(const struct room_scene *scene, const struct camera *camera,
                      const struct canvas *canvas, struct rect space);

#endif
