/* The rooms that a start brings back, besides those of the config file. */
#ifndef MATCH_REOPENING_H
#define MATCH_REOPENING_H

#include "server/match/operations.h"

/* Opens the rooms of the journal and the kept ones among settings, lets the stored matches go on,
 * and recovers their seats and rounds. Waits for the disk. keys is as for room_is_among. */
bool rooms_reopen(struct matches *matches, json_t *settings, json_t *keys, struct error *error);
/* Adds to keys those of the rooms in which a contest or a cup has to go on. */
void matches_list_rooms(const struct matches *matches, json_t *keys);

#endif
