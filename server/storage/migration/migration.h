/* Moving all that lasts between a data folder and PostgreSQL: whole or not at all, and without
 * changing the source. Nothing may be in the target, and no server may be using either. */
#ifndef STORAGE_MIGRATION_MIGRATION_H
#define STORAGE_MIGRATION_MIGRATION_H

#include "protocol/error.h"

/* Set the first two. */
struct migration {
    const char *folder, *url;
    /* Results. */
    int64_t accounts, rounds, replays;
    struct error error;
};

bool migrate_to_database(struct migration *migration);
bool migrate_to_folder(struct migration *migration);

#endif
