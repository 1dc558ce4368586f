/* Those who look on. What they see is set by the room's spectate rule. */
#ifndef ROOMS_WATCHER_H
#define ROOMS_WATCHER_H

#include "server/rooms/lobby.h"

struct watcher;

/* Sets receiver->watcher, in place of any it had, and delivers the reply. follow is the name of a
 * player in the room, or NULL. */
bool watcher_start(struct room *room, struct receiver *receiver, const char *follow,
                   struct error *error);

/* Clears receiver->watcher, and delivers nothing. */
void watcher_stop(struct watcher *watcher);

/* False while the watcher has not been told of a round. */
bool watcher_sight(const struct watcher *watcher, struct sight *sight);

struct room *watcher_room(const struct watcher *watcher);

#endif
