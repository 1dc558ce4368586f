/* The replay of a round that is being played. None of this waits: disk jobs do the writing. It
 * ends in storage_save_round, or is discarded. */
#ifndef STORAGE_RECORDING_H
#define STORAGE_RECORDING_H

#include "server/storage/storage.h"

/* Holds on to maze for as long as it needs. */
struct recording *recording_start(struct storage *storage, const struct replay_header *header,
                                  struct maze *maze);
void recording_add(struct recording *recording, const struct input *input);
void recording_discard(struct recording *recording); /* accepts NULL */

#endif
