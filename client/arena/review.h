/* From a contest's table to its replays. */
#ifndef ARENA_REVIEW_H
#define ARENA_REVIEW_H

#include "client/arena/lineup.h"
#include "client/arena/venue.h"

/* Keeps each maze's replay in the folder that the venue's plan names, and says on standard error
 * how to see each program's worst. rows are those of the host's table. */
bool review_offer(const struct venue *venue, const struct lineup *lineup, const json_t *rows,
                  struct error *error);

#endif
