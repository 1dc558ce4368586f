/* The replays of a private server. It stores into a temporary folder, and those that are wanted
 * are copied out, so the user's folder gets no database and is never pruned. */
#ifndef RUNNER_REPLAY_FOLDER_H
#define RUNNER_REPLAY_FOLDER_H

#include "protocol/error.h"

/* Zeroed memory is none. */
struct replay_folder {
    char *data;   /* for the server's --data */
    char *folder; /* the user's, ending in a slash; or NULL */
};

/* Makes folder, unless it is NULL, and sees that it can be written. Close the replay folder either
 * way, once the server has stopped. */
bool replay_folder_open(struct replay_folder *replay_folder, const char *folder,
                        struct error *error);
/* The same without a server, for a zeroed one. */
bool replay_folder_take(struct replay_folder *replay_folder, const char *folder,
                        struct error *error);
void replay_folder_close(struct replay_folder *replay_folder);

/* Where a round belongs in the user's folder. The caller frees it. */
char *replay_folder_path(const struct replay_folder *replay_folder, int round, const char *key);
/* Copies a saved round into a new file in the user's folder. Returns its path, for the caller to
 * free, or NULL. */
char *replay_folder_keep(const struct replay_folder *replay_folder, int round, const char *key,
                         struct error *error);

#endif
