/* Copying all rows from one kind of store to the other. The tables are those that SQLite has, so
 * secrets, replays' chunks and whatever only nodes need stay behind. */
#ifndef STORAGE_COPYING_H
#define STORAGE_COPYING_H

#include "server/storage/sql/store.h"

/* Both go inside transactions of the stores. A failure of either store fails to. */
void store_copy_tables(struct store *from, struct store *to, bool with_journal);
bool store_is_empty(struct store *store);

#endif
