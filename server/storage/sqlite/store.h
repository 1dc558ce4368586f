/* What only a store of SQLite's has, which is mostly the care of its files. */
#ifndef STORAGE_SQLITE_STORE_H
#define STORAGE_SQLITE_STORE_H

#include "server/storage/sql/store.h"

struct store_place {
    const char *path;
    bool is_remote; /* on a network file system */
    /* Before a deleted database is written out again. False with errno set. May be NULL. */
    bool (*restore_folder)(void *context);
    void *context;
};

/* Opens the one store that writes, making or upgrading the database if need be. One that is
 * damaged, foreign or from a newer version is refused and left as it is. With NULL, only accounts
 * and leaderboards are kept, and only in memory. Copies place. */
struct store *store_open(const struct store_place *place, struct error *error);

/* blank.c: makes the file, with empty tables. It is not synced, and has no readers. */
struct store *store_open_blank(const char *path, struct error *error);

/* backup.c: writes a whole copy, as one new file, without the rows of the journal. */
bool store_backup(struct store *reader, const char *path, struct error *error);

/* checkpoints.c: readers that follow each other without a gap would let the write-ahead log grow
 * for ever. So while the first is true, none should begin until the writer has called the second.
 */
bool store_needs_gap(const struct store *reader);
void store_use_gap(struct store *writer);

/* wiping.c: after a deletion, writes the database afresh and empties its log, since both still have
 * what was deleted. It stays due until that has worked, through a restart too. */
void store_note_wipe_due(struct store *writer); /* in the deletion's transaction */
bool store_wipe_if_due(struct store *writer, struct error *error);

/* upkeep.c */

/* Writes the database out again if it was deleted, as store_begin does. */
void store_look_after_file(struct store *writer);
/* For any thread: how often that has happened, and what holds up the writer, if it knows. */
int store_rewrites(const struct store *writer);
const char *store_delay(const struct store *writer);

#endif
