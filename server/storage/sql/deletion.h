/* Taking an account out of every table. */
#ifndef STORAGE_SQL_DELETION_H
#define STORAGE_SQL_DELETION_H

#include "server/storage/records.h"
#include "server/storage/sql/store.h"

/* Before the key of a stand-in's rating. No name has it, so nobody can come into that row. */
#define STAND_IN_MARK "#"
#define IS_NO_STAND_IN "key NOT LIKE '" STAND_IN_MARK "%'"

/* Both go between store_begin and store_commit. */

/* Whether the name has been a landmark's in that room, so that its rounds there are no account's.
 */
bool store_has_landmark(struct store *store, const char *room_key, const char *key);
void store_delete_account(struct store *store, struct account_deletion *deletion);

#endif
