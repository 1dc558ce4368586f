#include "server/storage/sql/leases.h"

#include "protocol/message.h"
#include "server/storage/settings.h"
#include "server/storage/sql/database.h"
#include "server/storage/sql/records.h"

#include <stdlib.h>
#include <string.h>

#define EXPIRY(lease_ms) "clock_timestamp() + " lease_ms " * interval '1 ms'"

static void notify(struct store *store)
{
    DATABASE_DO(store, "SELECT pg_notify('mazed', '')", "");
}

/* As a JSON array or object, which the caller frees; NULL for NULL. */
static char *spell(const json_t *json)
{
    return json ? must(json_dumps(json, JSON_COMPACT)) : NULL;
}

void store_check_fence(struct store *writer, int64_t fence)
{
    if (fence)
        DATABASE_DO(writer, "SELECT check_fence(?)", "I", fence);
}

/* Leases */

/* A node that is frozen in a transaction has its row locked, and perhaps what others need. */
#define CUT_OFF(which)                                                                       \
    "SELECT pg_terminate_backend(pid, 500) FROM pg_stat_activity WHERE application_name IN " \
    "(SELECT process FROM nodes WHERE " which ") AND application_name != "                   \
    "current_setting('application_name')"

int64_t store_take_lease(struct store *store, const struct visit *visit)
{
    DATABASE_DO(store, CUT_OFF("address = ?"), "s", visit->address);
    /* Nor need a start after a crash wait for the lease of a process that has hung up. */
    DATABASE_DO(store,
                "DELETE FROM nodes WHERE address = ?1 OR (pg_postmaster_start_time() < now() - "
                "?2 * interval '1 ms' AND NOT EXISTS (SELECT FROM pg_stat_activity WHERE "
                "application_name = process))",
                "si", visit->address, visit->lease_ms);
    /* What a data folder or a server that stopped has left. */
    DATABASE_DO(store,
                "INSERT INTO rooms (key) SELECT ltrim(room_key, '" GUESTS_MARK "') FROM journal "
                "UNION SELECT substr(name, length(?1) + 1) FROM settings WHERE "
                "starts_with(name, ?1) ORDER BY 1 ON CONFLICT DO NOTHING",
                "s", KEPT_ROOM_PREFIX);
    notify(store);
    return database_number(
        store,
        database_query(store,
                       "INSERT INTO nodes (address, process, expires) VALUES (?1, "
                       "current_setting('application_name'), " EXPIRY("?2") ") RETURNING fence",
                       "si", visit->address, visit->lease_ms));
}

void store_renew_lease(struct store *store, struct visit *visit)
{
    struct row *row = database_query(
        store,
        "UPDATE nodes SET expires = " EXPIRY("?2") " FROM nodes old WHERE nodes.fence = ?1 AND "
                                                   "old.fence = ?1 RETURNING old.expires < now()",
        "Ii", visit->fence, visit->lease_ms);
    for (visit->is_evicted = true; database_row(store, row); visit->is_evicted = false)
        visit->had_run_out = database_int(row, 0);
}

void store_end_lease(struct store *store, int64_t fence)
{
    DATABASE_DO(store, "DELETE FROM nodes WHERE fence = ?", "I", fence);
    notify(store);
}

void store_evict(struct store *store)
{
    DATABASE_DO(store, CUT_OFF("expires < now()"), "");
    DATABASE_DO(store,
                "WITH gone AS (DELETE FROM nodes WHERE fence IN (SELECT fence FROM nodes WHERE "
                "expires < now() FOR UPDATE SKIP LOCKED) RETURNING 1) "
                "SELECT pg_notify('mazed', '') FROM gone",
                "");
}

/* Rooms */

static void describe_node(struct store *store, const struct visit *visit)
{
    char *configured = spell(visit->configured);
    DATABASE_DO(store, "SELECT pg_notify('mazed', '') FROM nodes WHERE fence = ? AND draining != ?",
                "Ii", visit->fence, visit->is_draining);
    DATABASE_DO(store,
                "UPDATE nodes SET draining = ?, connections = ?, "
                "configured = coalesce(?::jsonb, configured) WHERE fence = ?",
                "iisI", visit->is_draining, visit->connections, configured, visit->fence);
    free(configured);
}

/* Empty facts mark a claim, which has no past to take over. */
static void add_rooms(struct store *store, json_t *keys, int64_t fence)
{
    const char *key = NULL;
    json_t *unused = NULL;
    json_object_foreach (keys, key, unused)
        DATABASE_DO(store,
                    "INSERT INTO rooms (key, fence, facts) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                    "sIs", key, fence, fence ? "" : NULL);
}

/* Returns whether any is news. */
static bool describe_rooms(struct store *store, const struct visit *visit)
{
    bool has_new = false;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (visit->facts, key, value) {
        DATABASE_DO(
            store, "UPDATE rooms SET open = 1, players = ?, facts = ? WHERE key = ? AND fence = ?",
            "issI", field_int(value, "players"), field_text(value, "text"), key, visit->fence);
        has_new |= field_is_true(value, "new");
    }
    json_object_foreach (visit->endings, key, value)
        DATABASE_DO(store,
                    json_is_true(value)
                        ? "UPDATE rooms SET fence = 0, open = 0 WHERE key = ? AND fence = ?"
                        : "DELETE FROM rooms WHERE key = ? AND fence = ?",
                    "sI", key, visit->fence);
    return has_new || visit->endings;
}

/* One by one and the fullest first, since each changes who is the least busy. */
static bool find_owners(struct store *store)
{
    json_t *keys = must(json_array());
    struct row *row = database_query(store,
                                     "SELECT key FROM rooms WHERE fence NOT IN (SELECT fence FROM "
                                     "nodes) ORDER BY players DESC, place FOR UPDATE SKIP LOCKED",
                                     "");
    while (database_row(store, row))
        json_array_append_new(keys, json_string(database_text(row, 0)));
    bool has_any = false;
    for (size_t i = 0; i < json_array_size(keys); i++)
        has_any |= database_number(
            store,
            database_query(store,
                           "UPDATE rooms SET open = 0, facts = nullif(facts, ''), "
                           "fence = best.fence FROM (SELECT fence FROM "
                           "nodes WHERE draining = 0 AND expires > now() ORDER BY "
                           "jsonb_exists(configured, ?1) DESC, (SELECT coalesce(sum(players + (key "
                           "!~ '@')::int), "
                           "0) FROM rooms WHERE fence = nodes.fence), fence LIMIT 1) best "
                           "WHERE key = ?1 RETURNING 1",
                           "s", json_string_value(json_array_get(keys, i))));
    json_decref(keys);
    return has_any;
}

void store_share_rooms(struct store *store, const struct visit *visit)
{
    /* Lest a node that freezes here keep the others from their rooms. */
    DATABASE_DO(store, "SELECT set_config('idle_in_transaction_session_timeout', ?::text, true)",
                "i", visit->lease_ms / 2);
    if (visit->renews)
        describe_node(store, visit);
    add_rooms(store, visit->wanted, 0);
    add_rooms(store, visit->claims, visit->fence);
    bool has_news = describe_rooms(store, visit);
    if (find_owners(store) || has_news)
        notify(store);
}

void store_read_nodes(struct store *store, struct visit *visit)
{
    struct row *row = database_query(store,
                                     "SELECT fence, address, draining, connections, extract(epoch "
                                     "FROM now() - started)::bigint FROM nodes ORDER BY fence",
                                     "");
    visit->nodes = must(json_array());
    visit->is_evicted = true;
    while (database_row(store, row)) {
        json_int_t fence = database_int(row, 0);
        json_array_append_new(
            visit->nodes, json_pack("{sI ss sb sI sI}", "fence", fence, "address",
                                    database_text(row, 1), "draining", (int)database_int(row, 2),
                                    "connections", (json_int_t)database_int(row, 3),
                                    "uptime_seconds", (json_int_t)database_int(row, 4)));
        visit->is_evicted &= fence != visit->fence;
    }
    row = database_query(store,
                         "SELECT key, nodes.fence, open = 1 AND nodes.fence IS NOT NULL, players, "
                         "facts, facts = '' AND nodes.fence IS NOT NULL "
                         "FROM rooms LEFT JOIN nodes USING (fence) ORDER BY place",
                         "");
    visit->rooms = must(json_array());
    while (database_row(store, row))
        json_array_append_new(visit->rooms,
                              json_pack("{ss sI sb sI ss sb}", "key", database_text(row, 0),
                                        "fence", (json_int_t)database_int(row, 1), "open",
                                        (int)database_int(row, 2), "players",
                                        (json_int_t)database_int(row, 3), "text",
                                        database_text(row, 4), "claim", (int)database_int(row, 5)));
}
