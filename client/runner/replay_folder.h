/* The replays of a private server. It stores into a temporary folder, and those that are wanted
 * are copied out, so the user's folder gets no database and is never pruned. */
#ifndef RUNNER_SHELF_H
#define RUNNER_SHELF_H

#include "protocol/error.h"

/* Zeroed memory is none. */
struct shelf {
    char *data;   /* for the server's --data */
    char *folder; /* the user's, ending in a slash; or NULL */
};

/* Makes folder, unless it is NULL, and sees that it can be written. Close the shelf either way,
 * once the server has stopped. */
bool shelf_open(struct shelf *shelf, const char *folder, struct error *error);
void shelf_close(struct shelf *shelf);

/* Copies a saved round into a new file in the user's folder. Returns its path, for the caller to
 * free, or NULL. */
char *shelf_keep(const struct shelf *shelf, int round, const char *key, struct error *error);

#endif
