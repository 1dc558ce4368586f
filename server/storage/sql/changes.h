/* The record of changes, between store_begin and store_commit. Those that write need store_lock,
 * and do nothing unless the store is shared. */
#ifndef STORAGE_SQL_CHANGES_H
#define STORAGE_SQL_CHANGES_H

#include "server/storage/changes.h"
#include "server/storage/sql/store.h"

/* kind is account or setting, or that of a ban. */
void store_note_change(struct store *store, const char *kind, const char *key);
/* For a change that must leave no name behind. Every node then reads everything again. */
void store_note_nameless_change(struct store *store);

int64_t store_last_change(struct store *store);
void store_read_changes(struct store *store, struct changes *changes);

#endif
