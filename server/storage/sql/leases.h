/* The tables nodes and rooms, which only PostgreSQL has. These go between store_begin and
 * store_commit. */
#ifndef STORAGE_SQL_LEASES_H
#define STORAGE_SQL_LEASES_H

#include "server/storage/nodes.h"
#include "server/storage/sql/store.h"

/* The transaction fails unless that lease stands, and the lease cannot end before it does. Does
 * nothing for 0. */
void store_check_fence(struct store *writer, int64_t fence);

/* Returns its fence. A node that had the address loses its own, since it can have it no more. */
int64_t store_take_lease(struct store *store, const struct visit *visit);
/* Sets is_evicted and had_run_out. */
void store_renew_lease(struct store *store, struct visit *visit);
void store_end_lease(struct store *store, int64_t fence);
void store_evict(struct store *store);

/* Writes what the visit has to say of rooms, and finds owners for those that have none. */
void store_share_rooms(struct store *store, const struct visit *visit);
/* Sets nodes, rooms and is_evicted. */
void store_read_nodes(struct store *store, struct visit *visit);

#endif
