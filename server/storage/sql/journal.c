#include "server/storage/sql/journal.h"

#include "base/memory.h"
#include "server/storage/sql/database.h"
#include "server/storage/sql/records.h"

#include <stdlib.h>

void store_put_entry(struct store *store, const char *room, const char *entry, const char *text)
{
    DATABASE_DO(store,
                "INSERT INTO journal VALUES (?, ?, ?) "
                "ON CONFLICT (room_key, entry) DO UPDATE SET text = excluded.text",
                "sss", room, entry, text);
}

void store_erase_entries(struct store *store, const char *room, const char *prefix)
{
    /* A range, which the index can find. No name has the last character of Unicode. */
    DATABASE_DO(store,
                "DELETE FROM journal WHERE room_key = ?1 AND entry >= ?2 AND "
                "entry < ?2 || '\U0010FFFF'",
                "ss", room, prefix);
}

json_t *store_read_journal(struct store *store, const json_t *keys)
{
    json_t *rooms = must(json_object());
    char *wanted = keys ? must(json_dumps(keys, JSON_COMPACT)) : NULL;
    struct row *row =
        wanted
            ? database_query(store,
                             "SELECT room_key, entry, text FROM jsonb_object_keys(?::jsonb) key "
                             "JOIN journal ON "
                             "room_key IN (key, '" GUESTS_MARK "' || key) ORDER BY room_key, entry",
                             "s", wanted)
            : database_query(
                  store, "SELECT room_key, entry, text FROM journal ORDER BY room_key, entry", "");
    while (database_row(store, row)) {
        const char *room = database_text(row, 0);
        if (!json_object_get(rooms, room))
            json_object_set_new(rooms, room, json_object());
        json_object_set_new(json_object_get(rooms, room), database_text(row, 1),
                            json_string_nocheck(database_text(row, 2)));
    }
    free(wanted);
    return rooms;
}

void store_put_setting(struct store *store, const char *name, const char *value)
{
    if (value)
        DATABASE_DO(
            store, "INSERT INTO settings VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = ?2",
            "ss", name, value);
    else
        DATABASE_DO(store, "DELETE FROM settings WHERE name = ?", "s", name);
}

json_t *store_read_settings(struct store *store)
{
    json_t *settings = must(json_object());
    struct row *row = database_query(store, "SELECT name, value FROM settings ORDER BY name", "");
    while (database_row(store, row))
        json_object_set_new(settings, database_text(row, 0), json_string(database_text(row, 1)));
    return settings;
}
