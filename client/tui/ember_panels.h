/* What stands around the maze in a game of embers. */
#ifndef TUI_EMBER_PANELS_H
#define TUI_EMBER_PANELS_H

#include "client/tui/room_scene.h"

/* The embers that burn, and the standings. */
void ember_sidebar_draw(const struct room_scene *scene, const struct canvas *canvas,
                        struct rect area);

/* For a player, the ember that is being chased. For a watcher, who took what. */
void ember_line_draw(const struct room_scene *scene, struct pen pen);

/* The score and the time left, against the end of the top line. */
void ember_header_draw(const struct room_scene *scene, struct pen *pen);

#endif
