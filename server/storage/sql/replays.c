#include "server/storage/sql/replays.h"

#include "protocol/message.h"
#include "server/storage/sql/database.h"

#include <stdio.h>
#include <string.h>

static enum replay_kind kind_of(const struct round_record *round)
{
    if (round->contest.number > 0 || round->cup.number > 0)
        return REPLAY_OF_EVENT;
    /* Anybody can make those, in any room, by coming and going. */
    bool is_empty = true;
    for (int i = 0; i < round->result.players; i++)
        is_empty &= round->result.ranking[i].steps == 0;
    return round->is_guests || is_empty ? REPLAY_OF_GUESTS : REPLAY_OF_ROOM;
}

void store_enter_replay(struct store *store, const struct round_record *round, int64_t round_id,
                        int64_t bytes)
{
    enum replay_kind kind = kind_of(round);
    DATABASE_DO(store,
                "INSERT INTO replays VALUES (?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE SET "
                "(kind, share, place, bytes) = (?2, ?3, ?4, ?5)",
                "sisII", round->result.key, kind,
                kind == REPLAY_OF_ROOM ? round->board.room.key : "", round_id, bytes);
}

void store_enter_cup_legs(struct store *store, const char *match)
{
    json_t *outcome = json_loads(match, 0, NULL);
    const json_t *legs = json_object_get(outcome, "legs");
    for (size_t i = 0; i < json_array_size(legs); i++)
        DATABASE_DO(store, "UPDATE replays SET kind = ?, share = '' WHERE key = ?", "is",
                    REPLAY_OF_EVENT, field_text(json_array_get(legs, i), "key"));
    json_decref(outcome);
}

void store_replay_totals(struct store *store, int64_t bytes[REPLAY_KINDS])
{
    memset(bytes, 0, REPLAY_KINDS * sizeof *bytes);
    struct row *row = database_query(
        store,
        "SELECT kind, sum(bytes) FROM replay_shares WHERE kind >= 0 AND kind < ? GROUP BY kind",
        "i", REPLAY_KINDS);
    while (database_row(store, row))
        bytes[database_int(row, 0)] = database_int(row, 1);
}

/* The id of the host's latest round that has a replay. */
static int64_t hosts_newest(struct store *store)
{
    return database_number(
        store,
        database_query(
            store,
            "SELECT max((SELECT max(place) FROM replays WHERE kind = s.kind AND share = s.share)) "
            "FROM replay_shares s WHERE kind IN (?, ?) AND bytes > 0",
            "ii", REPLAY_OF_ROOM, REPLAY_OF_EVENT));
}

bool store_next_to_go(struct store *store, enum replay_kind kind, struct replay_entry *entry)
{
    int64_t spared =
        kind == REPLAY_OF_GUESTS
            ? database_number(store, database_query(store, "SELECT max(id) FROM rounds", ""))
            : hosts_newest(store);
    struct row *row = database_query(
        store,
        "SELECT key, r.bytes FROM replay_shares s CROSS JOIN replays r WHERE key = "
        "(SELECT key FROM replays WHERE kind = ?1 AND share = s.share AND place != ?2 "
        "ORDER BY place LIMIT 1) AND s.kind = ?1 AND s.bytes > 0 ORDER BY s.bytes DESC, place "
        "LIMIT 1",
        "iI", kind, spared);
    bool is_found = false;
    for (; database_row(store, row); is_found = true) {
        snprintf(entry->key, sizeof entry->key, "%s", database_text(row, 0));
        entry->bytes = database_int(row, 1);
    }
    return is_found;
}

void store_drop_replay(struct store *store, const char *key)
{
    DATABASE_DO(store, "DELETE FROM replays WHERE key = ?", "s", key);
    DATABASE_DO(store, "UPDATE rounds SET replay_bytes = 0 WHERE key = ?", "s", key);
}

void store_resize_replay(struct store *store, const struct replay_entry *entry)
{
    DATABASE_DO(store, "UPDATE replays SET bytes = ? WHERE key = ?", "Is", entry->bytes,
                entry->key);
    DATABASE_DO(store, "UPDATE rounds SET replay_bytes = ? WHERE key = ? AND replay_bytes > 0",
                "Is", entry->bytes, entry->key);
}

int64_t store_replay_bytes(struct store *store, const char *key)
{
    return database_number(
        store, database_query(store, "SELECT bytes FROM replays WHERE key = ?", "s", key));
}

int64_t store_counted_replays(struct store *store)
{
    return database_number(
        store, database_query(store, "SELECT count(*) FROM replays WHERE bytes > 0", ""));
}

void store_count_found(struct store *store, const struct replay_entry *entry, int64_t modified)
{
    /* Its place is its time, which is shifted clear of the ids that the others have. */
    DATABASE_DO(
        store,
        "INSERT INTO replays VALUES (?, ?, '', ?, ?) ON CONFLICT (key) DO UPDATE SET bytes = "
        "excluded.bytes",
        "siII", entry->key, REPLAY_STRAY, INT64_MIN / 2 + modified, entry->bytes);
    DATABASE_DO(store, "UPDATE rounds SET replay_bytes = ? WHERE key = ?", "Is", entry->bytes,
                entry->key);
}

void store_discount_missing(struct store *store, bool (*exists)(void *context, const char *key),
                            void *context)
{
    struct row *row = database_query(store, "SELECT key FROM replays WHERE bytes > 0", "");
    while (database_row(store, row)) {
        char key[REPLAY_KEY_SIZE];
        snprintf(key, sizeof key, "%s", database_text(row, 0));
        if (!exists(context, key))
            DATABASE_DO(store, "UPDATE replays SET bytes = 0 WHERE key = ?", "s", key);
    }
}
