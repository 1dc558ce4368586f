#include "server/room/chat.h"

#include "server/room/annex.h"
#include "server/room/journal.h"
#include "server/room/state.h"

#include <stdlib.h>
#include <string.h>

/* Lines a second. */
enum {
    CHAT_PER_PLAYER = 2,
    CHAT_PER_ROOM = 20,
};

/* A said_at holds the times of the latest lines, the oldest first. */
struct chat {
    moment said_at[CHAT_PER_ROOM];
    struct list muted;
};

struct chat_pace {
    moment said_at[CHAT_PER_PLAYER];
};

/* By name rather than by seat, so that leaving and joining again does not lift it. */
struct muted {
    struct link link;
    struct name name;
};

struct chat *chat_new(void)
{
    return allocate(sizeof(struct chat));
}

void chat_free(struct chat *chat)
{
    LIST_EACH (struct muted, muted, &chat->muted, link)
        free(muted);
    free(chat);
}

void chat_release_seat(struct seat *seat)
{
    free(seat->chat_pace);
}

static struct muted *find_muted(const struct chat *chat, const char *key)
{
    LIST_EACH (struct muted, muted, &chat->muted, link)
        if (strcmp(muted->name.key, key) == 0)
            return muted;
    return NULL;
}

bool chat_is_muted(const struct seat *seat)
{
    return find_muted(seat->room->chat, seat->name.key) != NULL;
}

static void add_muted(struct chat *chat, const struct name *name)
{
    struct muted *muted = allocate(sizeof *muted);
    muted->name = *name;
    list_append(&chat->muted, &muted->link);
}

json_t *chat_muted_names(const struct room *room)
{
    json_t *names = must(json_array());
    LIST_EACH (struct muted, muted, &room->chat->muted, link)
        json_array_append_new(names, json_string(muted->name.text));
    return names;
}

void chat_recover_muted(struct room *room, const json_t *names)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *text = json_string_value(json_array_get(names, i));
        struct name name;
        if (text && name_parse(text, &name, &(struct error){0}))
            add_muted(room->chat, &name);
    }
}

bool chat_mute(struct room *room, const struct name *name, bool on)
{
    struct muted *muted = find_muted(room->chat, name->key);
    if (!muted && !seat_find(room, name->key))
        return false;
    ROOM_LOG(room, "%s is %s by the host", name->text, on ? "muted" : "unmuted");
    if (muted && !on) {
        list_remove(&room->chat->muted, &muted->link);
        free(muted);
    } else if (!muted && on) {
        add_muted(room->chat, name);
    }
    journal_note_room(room);
    hall_tell_annexes(room, json_pack("{sb ss}", "mute", on, "name", name->text));
    return true;
}

void chat_forget(struct room *room, const struct name *name)
{
    if (find_muted(room->chat, name->key))
        chat_mute(room, name, false);
}

static bool is_too_soon(const moment *said_at, moment now)
{
    return now - said_at[0] < SECOND;
}

static void note_line(moment *said_at, size_t count, moment now)
{
    memmove(said_at, said_at + 1, (count - 1) * sizeof *said_at);
    said_at[count - 1] = now;
}

bool chat_say(struct seat *seat, const char *text, struct error *error)
{
    struct room *room = seat->room;
    moment now = room->timers->now;
    if (!room->rules.chat)
        return fail(error, ERROR_FORBIDDEN, "Chat is off in room %s.", room->name.text);
    if (chat_is_muted(seat))
        return fail(error, ERROR_FORBIDDEN, "The host has muted you.");
    if (!chat_check(text, error))
        return false;
    if (!seat->chat_pace)
        seat->chat_pace = allocate(sizeof *seat->chat_pace);
    if (is_too_soon(seat->chat_pace->said_at, now) || is_too_soon(room->chat->said_at, now))
        return fail(error, ERROR_RATE_LIMITED,
                    "Chat is limited to %d lines a second per player, and %d per room.",
                    CHAT_PER_PLAYER, CHAT_PER_ROOM);
    note_line(seat->chat_pace->said_at, CHAT_PER_PLAYER, now);
    note_line(room->chat->said_at, CHAT_PER_ROOM, now);

    deliver(seat->receiver, &(struct wire_event){.type = EVENT_OK, .is_reply = true});
    room_broadcast(room, (struct wire_event){.type = EVENT_CHAT,
                                             .chat = {.name = seat->name.text, .text = text}});
    return true;
}
