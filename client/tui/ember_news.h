/* Keeps a scene's embers up to date, and tells a player what became of those that are gone. */
#ifndef TUI_EMBER_NEWS_H
#define TUI_EMBER_NEWS_H

#include "client/tui/room_scene.h"

/* After the scene's map and players have taken the message in. */
void ember_news_update(struct room_scene *scene, const struct message *message, int score_before);

#endif
