/* Draws the scene's result. */
#ifndef TUI_RESULT_H
#define TUI_RESULT_H

#include "client/tui/room_scene.h"

void result_draw(const struct room_scene *scene, const struct canvas *canvas, struct rect space,
                 const char *hint);

#endif
