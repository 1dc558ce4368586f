#include "server/match/reopening.h"

#include "protocol/message.h"
#include "server/match/contest/contest.h"
#include "server/match/cup/cup.h"
#include "server/match/ladder/ladder.h"
#include "server/match/open_play.h"
#include "server/room/journal.h"
#include "server/room/recovery.h"
#include "server/storage/journal.h"
#include "server/storage/settings.h"

#include <string.h>

bool room_is_among(const json_t *keys, const char *name)
{
    struct name room;
    return !keys ||
           (name_parse(name, &room, &(struct error){0}) && json_object_get(keys, room.key));
}

void matches_list_rooms(const struct matches *matches, json_t *keys)
{
    const char *names[] = {contest_running_in(matches->contest), cup_running_in(matches->cup)};
    struct name room;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i] && name_parse(names[i], &room, &(struct error){0}))
            json_object_set_new(keys, room.key, json_true());
}

static struct room *find(const struct lobby *lobby, const char *key)
{
    return lobby_find_key(lobby, key + (*key == JOURNAL_GUESTS_MARK));
}

static struct room *reopen(struct lobby *lobby, const char *text)
{
    struct error error;
    json_t *plan = json_loads(text, 0, NULL);
    struct room *room = open_play_reopen(lobby, plan, &error);
    if (!room)
        log_line(lobby->log, "%s: it cannot be opened again: %s", field_text(plan, "name"),
                 error.message);
    json_decref(plan);
    return room;
}

static void reopen_journaled(struct lobby *lobby, json_t *journal, bool is_guests)
{
    const char *key = NULL;
    json_t *entries = NULL;
    json_object_foreach (journal, key, entries)
        if ((*key == JOURNAL_GUESTS_MARK) == is_guests && *field_text(entries, "plan/"))
            reopen(lobby, field_text(entries, "plan/"));
}

static void reopen_kept(struct lobby *lobby, json_t *settings, const json_t *keys)
{
    const char *name = NULL;
    json_t *plan = NULL;
    json_object_foreach (settings, name, plan) {
        if (strncmp(name, KEPT_ROOM_PREFIX, strlen(KEPT_ROOM_PREFIX)) != 0 ||
            (keys && !json_object_get(keys, name + strlen(KEPT_ROOM_PREFIX))))
            continue;
        struct room *room = find(lobby, name + strlen(KEPT_ROOM_PREFIX));
        if (room && room_origin(room) == ROOM_CONFIGURED)
            log_line(lobby->log, "%s: the config file's room stands in place of the kept one",
                     room_name(room));
        else if (room || (room = reopen(lobby, json_string_value(plan))))
            room_set_origin(room, ROOM_KEPT);
    }
}

static void erase(struct lobby *lobby, const char *key)
{
    struct journal_page page = {0};
    snprintf(page.room, sizeof page.room, "%s", key);
    journal_page_erase(&page, "");
    storage_queue_journal(lobby->storage, &page, *key == JOURNAL_GUESTS_MARK);
}

/* Else a later start with a journal would find rounds of long ago. */
static void erase_all(struct lobby *lobby, json_t *journal)
{
    const char *key = NULL;
    json_t *entries = NULL;
    json_object_foreach (journal, key, entries)
        erase(lobby, key);
    json_object_clear(journal);
    storage_commit_journal(lobby->storage);
}

static void recover(struct lobby *lobby, const char *key, json_t *entries)
{
    struct room *room = find(lobby, key);
    bool is_guests = *key == JOURNAL_GUESTS_MARK;
    if (room && room_is_hosts(room) != is_guests) {
        room_recover(room, entries);
        return;
    }
    log_line(lobby->log, "%s: this room is gone, and its players' seats with it", key + is_guests);
    erase(lobby, key);
}

bool rooms_reopen(struct matches *matches, json_t *settings, json_t *keys, struct error *error)
{
    struct lobby *lobby = matches->lobby;
    struct storage_waiter waiter = {0};
    json_t *journal = NULL;
    storage_read_journal(lobby->storage, keys, &journal, storage_waiter_completion(&waiter));
    bool is_read = storage_wait(lobby->storage, &waiter, error);
    if (lobby->keeps_no_journal)
        erase_all(lobby, journal);
    if (is_read) {
        /* The journal first, since it knows of a maze that was loaded later. */
        reopen_journaled(lobby, journal, false);
        reopen_kept(lobby, settings, keys);
        reopen_journaled(lobby, journal, true);
    }
    is_read = is_read && ladders_load(lobby, error) && contest_load(matches, keys, error) &&
              cup_load(matches, keys, error);
    const char *key = NULL;
    json_t *entries = NULL;
    json_object_foreach (is_read ? journal : NULL, key, entries)
        recover(lobby, key, entries);
    /* In one commit, so that a crash now finds either the old journal or the new. */
    if (is_read)
        journal_write_all(lobby);
    json_decref(journal);
    return is_read;
}
