#include "server/room/directory.h"

#include "protocol/message.h"
#include "server/room/annex.h"
#include "server/room/control.h"
#include "server/room/state.h"

#include <stdlib.h>
#include <string.h>

char *room_facts(const struct room *room)
{
    json_t *facts = must(json_pack(
        "{so si si ss ss sI ss}", "status", room_status(room), "mode", room->rules.mode, "clock",
        room->rules.clock, "code_hash", room->code_hash, "creator_address", room->creator_address,
        "creator", (json_int_t)room->creator, "match", room->match->kind->name));
    char *text = must(json_dumps(facts, JSON_COMPACT));
    json_decref(facts);
    return text;
}

struct directory_entry *directory_find(const struct directory *directory, const char *key)
{
    return INDEX_FIND(&directory->by_key, key, struct directory_entry, key);
}

static void entry_free(struct directory *directory, struct directory_entry *entry)
{
    if (*entry->name.key)
        look_index_remove(&directory->looks, &entry->name);
    index_remove(&directory->by_key, entry->key);
    list_remove(&directory->entries, &entry->link);
    json_decref(entry->facts);
    free(entry->text);
    free(entry);
}

static void take_facts(struct directory *directory, struct directory_entry *entry, const char *text)
{
    if (!*text || (entry->text && strcmp(text, entry->text) == 0))
        return;
    free(entry->text);
    json_decref(entry->facts);
    entry->text = must(strdup(text));
    entry->facts = json_loads(text, 0, NULL);
    const char *name = field_text(json_object_get(entry->facts, "status"), "name");
    struct name parsed;
    if (*entry->name.key || !name_parse(name, &parsed, &(struct error){0}) ||
        strcmp(parsed.key, entry->key) != 0)
        return;
    entry->name = parsed;
    look_index_add(&directory->looks, &entry->name);
}

void directory_update(struct directory *directory, const json_t *rooms)
{
    /* Each goes to the end in its turn, which leaves at the head those that are gone. */
    for (size_t i = 0; i < json_array_size(rooms); i++) {
        const json_t *row = json_array_get(rooms, i);
        struct directory_entry *entry = directory_find(directory, field_text(row, "key"));
        if (!entry) {
            entry = allocate(sizeof *entry);
            snprintf(entry->key, sizeof entry->key, "%s", field_text(row, "key"));
            index_add(&directory->by_key, entry->key);
        }
        list_remove(&directory->entries, &entry->link);
        list_append(&directory->entries, &entry->link);
        int64_t node = field_number(row, "fence");
        bool is_open = field_is_true(row, "open");
        directory->handovers += entry->text && is_open && (node != entry->node || !entry->is_open);
        entry->node = node;
        entry->is_open = is_open;
        entry->is_claim = field_is_true(row, "claim");
        entry->players = field_int(row, "players");
        take_facts(directory, entry, field_text(row, "text"));
    }
    while ((size_t)directory->entries.count > json_array_size(rooms))
        entry_free(directory, LIST_HEAD_OF(&directory->entries, struct directory_entry, link));
}

void directory_release(struct directory *directory)
{
    directory_update(directory, NULL);
}

static bool list_room(const struct room *room, struct listing *listing)
{
    listing->room = room;
    if (!room)
        return false;
    listing->row = room_row_of(room);
    listing->code_hash = room->code_hash;
    listing->creator_address = room->creator_address;
    listing->creator = room->creator;
    return true;
}

static bool list_entry(const struct lobby *lobby, const struct directory_entry *entry,
                       struct listing *listing)
{
    listing->entry = entry;
    if (key_is_of_annex(entry->key))
        return false;
    const struct room *own = lobby_find_key(lobby, entry->key);
    bool has_just_closed = entry->is_open && entry->node == lobby->directory->own_node;
    if (own || has_just_closed || !*entry->name.key)
        return list_room(own, listing);
    const json_t *status = json_object_get(entry->facts, "status");
    *listing = (struct listing){
        .row = {.name = field_text(status, "name"),
                .state = field_text(status, "state"),
                .match = json_string_value(json_object_get(status, "match")),
                .mode = (enum mode_id)int_min(field_int(entry->facts, "mode"), MODE_COUNT - 1),
                .clock = (enum clock_id)int_min(field_int(entry->facts, "clock"), CLOCK_LOCKSTEP),
                .round = field_int(status, "round"),
                .players = field_int(status, "players"),
                .watchers = field_int(status, "watchers"),
                .is_private = field_is_true(status, "private"),
                .needs_account = field_is_true(status, "needs_account"),
                .by_guest = field_is_true(status, "by_guest")},
        .code_hash = field_text(entry->facts, "code_hash"),
        .creator_address = field_text(entry->facts, "creator_address"),
        .creator = field_number(entry->facts, "creator"),
        .entry = entry};
    return true;
}

bool lobby_next_listing(const struct lobby *lobby, struct listing *listing)
{
    if (!lobby->directory)
        return list_room(lobby_next(lobby, listing->room), listing);
    const struct list *entries = &lobby->directory->entries;
    const struct directory_entry *entry =
        listing->entry ? LIST_AFTER(entries, listing->entry, struct directory_entry, link)
                       : LIST_HEAD_OF(entries, struct directory_entry, link);
    while (entry && !list_entry(lobby, entry, listing))
        entry = LIST_AFTER(entries, entry, struct directory_entry, link);
    return entry != NULL;
}

bool lobby_find_listing(const struct lobby *lobby, const char *name, struct listing *listing)
{
    struct name parsed;
    *listing = (struct listing){0};
    if (!name_parse(name ? name : MAIN_ROOM, &parsed, &(struct error){0}))
        return false;
    const struct directory_entry *entry =
        lobby->directory ? directory_find(lobby->directory, parsed.key) : NULL;
    return entry ? list_entry(lobby, entry, listing)
                 : list_room(lobby_find_key(lobby, parsed.key), listing);
}

bool lobby_has_public_room(const struct lobby *lobby, const char *name)
{
    struct listing listing;
    return lobby_find_listing(lobby, name, &listing) && !*listing.code_hash;
}

json_t *listing_status(const struct listing *listing)
{
    return listing->room ? room_status(listing->room)
                         : json_deep_copy(json_object_get(listing->entry->facts, "status"));
}
