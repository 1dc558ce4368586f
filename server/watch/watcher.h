/* Those who look on. What they see is set by the room's spectate rule. */
#ifndef WATCH_WATCHER_H
#define WATCH_WATCHER_H

#include "server/room/lobby.h"

struct watcher;

/* Sets receiver->watcher, in place of any it had, and delivers the reply. follow is the name of a
 * player in the room, or NULL. sees_all is for the host. */
bool watcher_start(struct room *room, struct receiver *receiver, const char *follow, bool sees_all,
                   struct error *error);

/* Ends its watching of a room or a replay, if there is any, and delivers nothing. */
void receiver_stop_watching(struct receiver *receiver);

/* False while the watcher has not been told of a round. */
bool watcher_sight(const struct watcher *watcher, struct sight *sight);

struct room *watcher_room(const struct watcher *watcher);

#endif
