/* Whether the rivals that a player sees are worth telling of. */
#ifndef EVENTS_OTHERS_H
#define EVENTS_OTHERS_H

#include "engine/game/sight.h"

/* Fills in others, and returns whether they differ from those that *digest stood for. It then
 * stands for these. A digest of 0 stands for none. */
bool others_have_changed(struct sight sight, uint64_t *digest, struct others *others);

#endif
