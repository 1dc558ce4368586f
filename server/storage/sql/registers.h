/* The host's lists of accounts and bans, as the protocol has them. */
#ifndef STORAGE_SQL_REGISTERS_H
#define STORAGE_SQL_REGISTERS_H

#include "server/storage/records.h"
#include "server/storage/sql/store.h"

/* Between store_begin and store_commit. */
void store_read_register(struct store *store, struct register_query *query);

#endif
