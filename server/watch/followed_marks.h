/* Brings one who follows a player up to date with that player's marks. */
#ifndef WATCH_FOLLOWED_MARKS_H
#define WATCH_FOLLOWED_MARKS_H

#include "server/watch/frame.h"

/* drawing is the followed player's, or NULL. */
bool followed_marks_are_due(const struct audience *audience, const struct drawing *drawing);
/* Stops early if the receiver falls behind, and the rest stays due. */
void followed_marks_send(struct audience *audience, const struct drawing *drawing);

#endif
