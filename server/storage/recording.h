/* Records a round as it is played, and sees its result and replay safely onto the disk. None of
 * this waits: the writing is done by disk jobs. */
#ifndef STORAGE_RECORDING_H
#define STORAGE_RECORDING_H

#include "engine/replay/replay.h"
#include "server/match/playlist.h"
#include "server/storage/replay_folder.h"

struct recording;

/* Holds on to stage for as long as it needs. */
struct recording *recording_start(struct archive *archive, const struct replay_header *header,
                                  struct stage *stage);
void recording_add(struct recording *recording, const struct input *input);

/* Copies record. Unless it is forgotten first, the recording ends with a call of on_stored. */
void recording_finish(struct recording *recording, const struct round_record *record,
                      void (*on_stored)(void *context, bool is_saved), void *context);

/* A finished recording is still saved; any other is thrown away. Accepts NULL. */
void recording_forget(struct recording *recording);

#endif
