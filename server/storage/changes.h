/* Each node keeps the accounts, the bans and the setting for registration in its memory. So on a
 * shared database every change to them is numbered, for the other nodes to follow. */
#ifndef STORAGE_CHANGES_H
#define STORAGE_CHANGES_H

#include "server/storage/storage.h"

#define CLOSED_REGISTRATION "registration_closed" /* a setting */

/* How the things stand now that have changed after some number. */
struct changes {
    int64_t after;

    /* Results. The JSON is the caller's, after an error too. */
    int64_t last;
    /* Not all those changes are on record, so these have everything, and what they lack is gone. */
    bool is_whole;
    json_t *accounts; /* by key, the oldest first: name, hash, details */
    json_t *bans;     /* an array: name (a flag), key, target unless it is lifted, reason */
    bool has_registration, is_registration_closed;
};

/* In the order of this node's own writes, so it never tells of something older than those. */
void storage_read_changes(struct storage *storage, struct changes *changes, struct completion done);

#endif
