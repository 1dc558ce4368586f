#include "server/storage/sql/changes.h"

#include "base/memory.h"
#include "server/storage/sql/database.h"

#define NEXT_CHANGE NEXT_ID("number", "changes")
#define CHANGED(kind) "(SELECT key FROM changes WHERE number > ?1 AND kind = '" kind "')"
#define ACCOUNTS "SELECT key, name, token_hash, details FROM accounts "
#define BANS "SELECT kind = 'name', key, target, reason FROM "

enum {
    CHANGES_KEPT = 10000
};

static void note(struct store *store, const char *kind, const char *key, int kept)
{
    if (!store_is_shared(store))
        return;
    DATABASE_DO(store,
                "WITH new AS (INSERT INTO changes VALUES (" NEXT_CHANGE ", ?, ?) RETURNING number),"
                " old AS (DELETE FROM changes WHERE number <= (SELECT number FROM new) - ?) "
                "SELECT pg_notify('mazed', '')",
                "ssi", kind, key, kept);
}

void store_note_change(struct store *store, const char *kind, const char *key)
{
    note(store, kind, key, CHANGES_KEPT);
}

void store_note_nameless_change(struct store *store)
{
    note(store, "all", "", 1);
}

int64_t store_last_change(struct store *store)
{
    return database_number(store, database_query(store, "SELECT max(number) FROM changes", ""));
}

static void read_accounts(struct store *store, struct changes *changes)
{
    struct row *row =
        changes->is_whole
            ? database_scan(store, ACCOUNTS "ORDER BY rowid")
            : database_query(store, ACCOUNTS "WHERE key IN " CHANGED("account") " ORDER BY rowid",
                             "I", changes->after);
    json_decref(changes->accounts);
    changes->accounts = must(json_object());
    while (database_row(store, row))
        json_object_set_new(changes->accounts, database_text(row, 0),
                            json_pack("{ss ss ss*}", "name", database_text(row, 1), "hash",
                                      database_text(row, 2), "details",
                                      database_text_or_null(row, 3)));
}

static void read_bans(struct store *store, struct changes *changes)
{
    struct row *row = changes->is_whole
                          ? database_scan(store, BANS "bans")
                          : database_query(store,
                                           BANS "changes LEFT JOIN bans USING (kind, key) "
                                                "WHERE number > ? AND kind IN ('name', 'address')",
                                           "I", changes->after);
    json_decref(changes->bans);
    changes->bans = must(json_array());
    while (database_row(store, row))
        json_array_append_new(
            changes->bans, json_pack("{sb ss ss* ss*}", "name", (int)database_int(row, 0), "key",
                                     database_text(row, 1), "target", database_text_or_null(row, 2),
                                     "reason", database_text_or_null(row, 3)));
}

static bool has_gap(struct store *store, int64_t after)
{
    return database_number(store,
                           database_query(store,
                                          "SELECT number - 1 > ?1 OR (number > ?1 AND kind = "
                                          "'all') FROM changes ORDER BY number LIMIT 1",
                                          "I", after));
}

/* Other nodes write meanwhile. So the number comes first, and the look for a gap last. */
void store_read_changes(struct store *store, struct changes *changes)
{
    changes->last = store_last_change(store);
    read_accounts(store, changes);
    read_bans(store, changes);
    struct row *row =
        database_query(store,
                       "SELECT ?2 IN " CHANGED("setting") ", "
                                                          "?2 IN (SELECT name FROM settings)",
                       "Is", changes->after, CLOSED_REGISTRATION);
    while (database_row(store, row)) {
        changes->has_registration = database_int(row, 0);
        changes->is_registration_closed = database_int(row, 1);
    }
    changes->is_whole = has_gap(store, changes->after);
    if (changes->is_whole) {
        read_accounts(store, changes);
        read_bans(store, changes);
    }
}
