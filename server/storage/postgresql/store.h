/* What only a store of PostgreSQL's has. */
#ifndef STORAGE_POSTGRESQL_STORE_H
#define STORAGE_POSTGRESQL_STORE_H

#include "server/storage/sql/store.h"

/* The application_name of all of a process's connections is this and 16 hex digits. */
#define APPLICATION_PREFIX "mazed "

/* Opens the store that writes, and looks at no table. The error never has the password. */
struct store *postgresql_connect(const char *url, struct error *error);

/* upgrade.c: in a transaction, makes the tables or brings them up to date, while others who would
 * do the same wait. It fails for those of another program or a newer version. Returns the version
 * that it found, which is 0 for none. */
int postgresql_upgrade(struct store *writer);

#endif
