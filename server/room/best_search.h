/* Works out the best of a round of embers that has ended, in a job. */
#ifndef ROOM_BEST_SEARCH_H
#define ROOM_BEST_SEARCH_H

#include "engine/game/embers/best.h"

struct room;
struct best_search;

/* Of the room's round in hand. The room is reviewed when it is done. */
struct best_search *best_search_start(struct room *room, struct seed seed);
const struct best *best_search_result(const struct best_search *search); /* NULL until then */
void best_search_free(struct best_search *search); /* at any time; accepts NULL */

#endif
