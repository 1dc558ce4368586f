/* Draws what stands around the maze: the top line, and the standings. */
#ifndef TUI_SIDEBAR_H
#define TUI_SIDEBAR_H

#include "client/tui/room_scene.h"

/* badge names a state to be aware of, or is NULL. */
void header_draw(const struct room_scene *scene, const char *badge, struct pen pen);
void sidebar_draw(const struct room_scene *scene, const struct canvas *canvas, struct rect area);

/* The sidebar's list of players, and one row of it. */
void standings_draw(const struct room_scene *scene, const struct canvas *canvas, struct rect area);
void standings_draw_player(const struct room_scene *scene, const struct player_entry *entry,
                           struct pen pen);

/* Any part above 0 shows. */
void bar_write(struct pen *pen, int width, enum ink_id ink, int part, int whole);

#endif
