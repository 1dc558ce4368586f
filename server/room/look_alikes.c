#include "server/room/look_alikes.h"

#include "protocol/new_names.h"
#include "server/room/control.h"
#include "server/room/directory.h"
#include "server/room/state.h"

/* Nothing lists the accounts or the seats of a private room to a guest. */
static const struct name *if_public(const struct lobby *lobby, const struct name *name)
{
    LIST_EACH (struct room, room, &lobby->rooms, link)
        if (!*room->code_hash && room_presence_of(room, name->key))
            return name;
    return NULL;
}

static bool check_form(const struct looks *looks, struct error *error)
{
    return new_name_check(looks->name, error) &&
           (!looks_like_numbered(looks, GUEST_PREFIX) ||
            fail(error, ERROR_NAME_TAKEN, "The name %s looks too much like those kept for guests.",
                 looks->name->text) ||
            advise(error, ADVICE_DISTINCT_NAME));
}

bool look_alikes_check_guest(const struct room *room, const struct accounts *accounts,
                             const struct name *name, struct error *error)
{
    room = room->hall ? room->hall : room;
    if (room_presence_of(room, name->key))
        return true;
    struct looks looks;
    looks_of(name, &looks);
    if (!check_form(&looks, error))
        return false;
    const struct name *other = look_index_find(&room->seat_looks, &looks);
    if (other)
        return refuse_look_alike(name, other, ERROR_NAME_TAKEN, error);
    other = look_index_find(&accounts->looks, &looks);
    return !other ||
           refuse_look_alike(name, if_public(room->lobby, other), ERROR_NAME_TAKEN, error);
}

const struct name *look_alikes_find_seated(const struct lobby *lobby, const struct looks *looks)
{
    LIST_EACH (struct room, room, &lobby->rooms, link) {
        const struct name *other = look_index_find(&room->seat_looks, looks);
        if (other)
            return other;
    }
    return NULL;
}

bool look_alikes_check_account(const struct lobby *lobby, const struct accounts *accounts,
                               const struct name *name, bool is_for_host, struct error *error)
{
    struct looks looks;
    looks_of(name, &looks);
    if (!check_form(&looks, error))
        return false;
    const struct name *other = look_index_find(&accounts->looks, &looks);
    other = other ? other : look_alikes_find_seated(lobby, &looks);
    return !other || refuse_look_alike(name, is_for_host ? other : if_public(lobby, other),
                                       ERROR_NAME_TAKEN, error);
}

bool look_alikes_check_room(const struct lobby *lobby, const struct name *name, struct error *error)
{
    if (!new_name_check(name, error))
        return false;
    struct looks looks;
    looks_of(name, &looks);
    const struct name *other = look_index_find(&lobby->room_looks, &looks);
    if (!other && lobby->directory)
        other = look_index_find(&lobby->directory->looks, &looks);
    return !other ||
           refuse_look_alike(name, lobby_has_public_room(lobby, other->text) ? other : NULL,
                             ERROR_ROOM_EXISTS, error);
}

/* Whether another may follow. A seat that stays, for an account or for the round's result, is no
 * guest's any more and leaves the index, so that it hides none behind it. */
static bool put_out_one(struct room *room, const struct looks *looks)
{
    const struct name *other = look_index_find(&room->seat_looks, looks);
    if (!other)
        return false;
    struct seat *seat = CONTAINER_OF(other, struct seat, name);
    struct name name = *other;
    look_index_remove(&room->seat_looks, other);
    if (!seat->has_account)
        room_kick(room, &name, "replaced", "Your name looks too much like a new account's.");
    return true;
}

void look_alikes_put_out(struct lobby *lobby, const struct name *account)
{
    struct looks looks;
    looks_of(account, &looks);
    LIST_EACH (struct room, room, &lobby->rooms, link)
        while (put_out_one(room, &looks))
            continue;
}

static void list_namesakes(const struct room *room, const struct accounts *accounts, json_t *keys)
{
    LIST_EACH (struct seat, seat, &room->seats, in_room) {
        const struct account *account = accounts_find(accounts, seat->name.key);
        if (account && *account->token_hash && !seat->has_account)
            json_array_append_new(keys, json_string(seat->name.key));
    }
    LIST_EACH (struct room, table, &room->tables, link)
        list_namesakes(table, accounts, keys);
}

void look_alikes_put_out_namesakes(struct lobby *lobby, const struct accounts *accounts)
{
    LIST_EACH (struct room, room, &lobby->rooms, link) {
        /* Afterwards, since one who goes can end a round, and free other seats with it. */
        json_t *keys = must(json_array());
        list_namesakes(room, accounts, keys);
        for (size_t i = 0; i < json_array_size(keys); i++)
            room_kick(room,
                      &accounts_find(accounts, json_string_value(json_array_get(keys, i)))->name,
                      "replaced", "This name now needs its new token.");
        json_decref(keys);
    }
}
