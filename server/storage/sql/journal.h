/* The journal and the settings: text that is filed by name. The caller owns what is read. */
#ifndef STORAGE_SQL_JOURNAL_H
#define STORAGE_SQL_JOURNAL_H

#include "server/storage/sql/store.h"

#include <jansson.h>

void store_put_entry(struct store *store, const char *room, const char *entry, const char *text);
void store_erase_entries(struct store *store, const char *room, const char *prefix);
json_t *store_read_journal(struct store *store, const json_t *keys);

void store_put_setting(struct store *store, const char *name, const char *value); /* or NULL */
json_t *store_read_settings(struct store *store);

#endif
