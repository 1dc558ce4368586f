#include "tests/fuzz/server/audit.h"

#include "engine/replay/playback.h"
#include "server/room/state.h"
#include "server/storage/sqlite/database.h"
#include "server/storage/state.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

/* NULL unless a round is running that is to go on. */
static const char *running_key(const struct room *room)
{
    bool is_running = room->phase == PHASE_PLAYING && !room->match_is_new && !room->is_called_off;
    return is_running ? feed_round_event(room->feed).round.key : NULL;
}

static bool is_stored(struct store *store, const char *key)
{
    return database_number(store, database_query(store, "SELECT count(*) FROM rounds WHERE key = ?",
                                                 "s", key)) > 0;
}

/* Rooms */

static void list_seat(const struct seat *seat, struct buffer *list)
{
    const struct room *room = seat->room;
    buffer_printf(list, "%s %s has the token %s and %s account\n", room->name.text, seat->name.text,
                  seat->token_digest, seat->has_account ? "an" : "no");
    if (!running_key(room) || !seat_is_in_round(seat))
        return;
    const struct progress *progress = seat_progress(seat);
    buffer_printf(list, "%s %s is in %s at %d,%d with %" PRId64 " steps and %d points\n",
                  room->name.text, seat->name.text, running_key(room), progress->at.x,
                  progress->at.y, progress->steps, progress->score);
}

static void list_room(const struct room *room, struct buffer *list)
{
    const char *name = room->name.text;
    if (!room->hall)
        buffer_printf(list, "%s has the code '%s', has begun %d rounds, and is %s\n", name,
                      room->code_hash, room->number, room->is_paused ? "paused" : "not paused");
    if (running_key(room))
        buffer_printf(list, "%s plays %s as round %d, at turn %" PRId64 " with %d left\n", name,
                      running_key(room), room->number, room->status->turn,
                      room->status->treasures_left + room->status->foes_left);
}

static void list_rooms(const struct list *rooms, struct buffer *list)
{
    LIST_EACH (struct room, room, rooms, link) {
        if (room->phase == PHASE_OVER)
            continue;
        list_room(room, list);
        LIST_EACH (struct seat, seat, &room->seats, in_room)
            if (seat->state != SEAT_GONE && !seat->is_servers && *seat->token_digest)
                list_seat(seat, list);
        list_rooms(&room->tables, list);
    }
}

/* Their keys, each with its NUL. */
static void list_unpublished(const struct list *rooms, struct buffer *keys)
{
    LIST_EACH (struct room, room, rooms, link) {
        if (room->phase == PHASE_PUBLISHING)
            buffer_add(keys, feed_round_event(room->feed).round.key, ROUND_KEY_SIZE);
        list_unpublished(&room->tables, keys);
    }
}

struct inventory audit_take_inventory(const struct lobby *lobby)
{
    struct inventory inventory = {0};
    list_rooms(&lobby->rooms, &inventory.facts);
    list_unpublished(&lobby->rooms, &inventory.unpublished);
    return inventory;
}

static void audit_unpublished(const struct lobby *lobby, const struct buffer *keys,
                              const char *facts)
{
    for (size_t at = 0; at < keys->length; at += ROUND_KEY_SIZE) {
        const char *key = keys->bytes + at;
        assert(is_stored(lobby->storage->data.store, key) || strstr(facts, key));
    }
}

void audit_inventory(const struct lobby *lobby, struct inventory *inventory)
{
    struct buffer *before = &inventory->facts;
    struct buffer after = {0};
    list_rooms(&lobby->rooms, &after);
    const char *found = buffer_text(&after);
    for (const char *line = buffer_text(before); *line;) {
        size_t length = strcspn(line, "\n") + 1;
        bool is_as_it_was = memmem(found, after.length, line, length) != NULL;
        if (!is_as_it_was)
            fprintf(stderr, "Before the restart:\n%sAfter it:\n%s", before->bytes, found);
        assert(is_as_it_was);
        line += length;
    }
    audit_unpublished(lobby, &inventory->unpublished, found);
    buffer_clear(&after);
    buffer_clear(before);
    buffer_clear(&inventory->unpublished);
}

/* Results */

static void audit_running_rounds(struct store *store, const struct list *rooms)
{
    LIST_EACH (struct room, room, rooms, link) {
        assert(!running_key(room) || !is_stored(store, running_key(room)));
        audit_running_rounds(store, &room->tables);
    }
}

void audit_results(const struct stage *stage)
{
    static const char surplus_scores[] =
        "SELECT (SELECT total(rounds) FROM scores) - (SELECT count(*) FROM results)";
    static const char repeated_matches[] =
        "SELECT count(*) - count(DISTINCT rounds) FROM matches WHERE rounds != ''";
    struct store *store = stage->lobby.storage->data.store;
    for (const struct caller *caller = stage->callers; caller < stage->callers + CALLERS; caller++)
        assert(!*caller->told.saved_key || is_stored(store, caller->told.saved_key));
    audit_running_rounds(store, &stage->lobby.rooms);
    assert(database_number(store, database_query(store, surplus_scores, "")) == 0);
    assert(database_number(store, database_query(store, repeated_matches, "")) == 0);
    assert(!store->has_failed);
}

/* Replays */

static void audit_replay(const struct storage *storage, const char *key)
{
    FILE *file = fdopen(storage_open_replay(storage, key), "r");
    assert(file);
    struct replay_reader reader;
    struct outcome outcome = {0};
    bool is_sound = replay_open(&reader, file) && replay_verify(&reader, &outcome);
    if (!is_sound)
        fprintf(stderr, "The replay %s: %s\n", key, reader.error.message);
    assert(is_sound);
    outcome_release(&outcome);
    replay_close(&reader);
    fclose(file);
}

void audit_replays(const struct storage *storage)
{
    struct store *store = storage->data.store;
    struct row *row = database_query(store, "SELECT key FROM rounds WHERE replay_bytes > 0", "");
    while (database_row(store, row))
        audit_replay(storage, database_text(row, 0));
    assert(!store->has_failed);
}
