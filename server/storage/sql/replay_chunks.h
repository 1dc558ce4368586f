/* The replays themselves, which only a shared store has. All go between store_begin and
 * store_commit. A replay needs its row in the ledger by the commit, and goes when that does. */
#ifndef STORAGE_SQL_REPLAY_CHUNKS_H
#define STORAGE_SQL_REPLAY_CHUNKS_H

#include "engine/replay/replay.h"
#include "server/storage/sql/store.h"

/* Adds or replaces it. False with errno set, and then there is none, if the file cannot be read. */
bool store_put_replay(struct store *writer, const char *key, const char *path);
/* Writes it to the descriptor. False with errno set, which is ENOENT if there is none. */
bool store_get_replay(struct store *store, const char *key, int file);
/* Moves key on to the next that has one, starting from "". False after the last. */
bool store_next_replay(struct store *store, char key[REPLAY_KEY_SIZE]);

#endif
