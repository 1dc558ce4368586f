/* The standings of embers for a watcher: under each name, its score from the first turn on. */
#ifndef TUI_SCORE_CHART_H
#define TUI_SCORE_CHART_H

#include "client/tui/room_scene.h"

bool score_chart_is_known(const struct room_scene *scene);
void score_chart_draw(const struct room_scene *scene, const struct canvas *canvas,
                      struct rect area);

#endif
