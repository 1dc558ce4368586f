/* The rows of bans, between store_begin and store_commit. */
#ifndef STORAGE_SQL_BANS_H
#define STORAGE_SQL_BANS_H

#include "server/storage/records.h"
#include "server/storage/sql/store.h"

void store_put_ban(struct store *store, const struct ban_record *ban);
void store_remove_ban(struct store *store, const struct ban_record *ban);
void store_each_ban(struct store *store, struct ban_reader reader);

#endif
