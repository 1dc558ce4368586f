/* Draws the maze: its tiles in the torchlight, and the players on them. */
#ifndef TUI_BOARD_H
#define TUI_BOARD_H

#include "client/tui/camera.h"

void board_draw(const struct room_scene *scene, const struct camera *camera,
                const struct canvas *canvas);

/* The two columns that stand for a player on the board. */
void board_write_token(struct pen *pen, const struct room_scene *scene,
                       const struct player_entry *entry);

#endif
