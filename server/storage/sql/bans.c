#include "server/storage/sql/bans.h"

#include "server/storage/sql/changes.h"
#include "server/storage/sql/database.h"

#define NEXT_BAN NEXT_ID("id", "bans")

static const char *kind_of(const struct ban_record *ban)
{
    return ban->is_of_name ? "name" : "address";
}

void store_put_ban(struct store *store, const struct ban_record *ban)
{
    DATABASE_DO(store,
                "INSERT INTO bans VALUES (" NEXT_BAN ", ?, ?, ?, ?, unix_time()) "
                "ON CONFLICT (kind, key) DO UPDATE SET reason = excluded.reason",
                "ssss", kind_of(ban), ban->key, ban->target, ban->reason);
    store_note_change(store, kind_of(ban), ban->key);
}

void store_remove_ban(struct store *store, const struct ban_record *ban)
{
    DATABASE_DO(store, "DELETE FROM bans WHERE kind = ? AND key = ?", "ss", kind_of(ban), ban->key);
    store_note_change(store, kind_of(ban), ban->key);
}

void store_each_ban(struct store *store, struct ban_reader reader)
{
    struct row *row = database_query(
        store, "SELECT kind = 'name', key, target, reason FROM bans ORDER BY id", "");
    while (database_row(store, row))
        reader.ban(reader.context, &(struct ban_record){.is_of_name = database_int(row, 0),
                                                        .key = database_text(row, 1),
                                                        .target = database_text(row, 2),
                                                        .reason = database_text_or_null(row, 3)});
}
