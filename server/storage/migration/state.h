/* What the two directions share. */
#ifndef STORAGE_MIGRATION_STATE_H
#define STORAGE_MIGRATION_STATE_H

#include "server/storage/data_folder.h"
#include "server/storage/migration/migration.h"

/* What errno says of path. Returns false. */
bool migration_file_failure(const char *path, struct error *error);

/* As a server does. Closing what it returns lets go. NULL on failure. */
FILE *migration_lock_folder(struct migration *migration);

/* In a transaction that has today's tables, and keeps nodes from starting. Sets *version to the one
 * that it had. NULL on failure. */
struct store *migration_open_database(struct migration *migration, int *version);

void migration_copy_tables(struct migration *migration, struct store *from, struct store *to);

#endif
