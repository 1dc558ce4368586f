#include "server/room/lobby.h"

#include "server/room/control.h"
#include "server/room/directory.h"
#include "server/room/hall.h"
#include "server/room/journal.h"
#include "server/room/look_alikes.h"
#include "server/room/state.h"

#include <string.h>

void lobby_close(struct lobby *lobby)
{
    LIST_EACH (struct room, room, &lobby->rooms, link)
        room_free(room);
    timer_cancel(lobby->timers, &lobby->journal_timer);
    lobby->is_closed = true;
}

static bool check_limits(const struct lobby *lobby, const struct room_plan *plan,
                         struct error *error)
{
    const char *address = plan->creator_address ? plan->creator_address : "";
    int all = 0;
    int own = 0;
    int from_address = 0;
    for (struct listing each = {0}; lobby_next_listing(lobby, &each);) {
        /* Guests cannot use up the host's. */
        all += plan->creator || (!each.row.by_guest && strcmp(each.row.state, "over") != 0);
        own += plan->creator && each.creator == plan->creator;
        from_address += plan->creator && strcmp(each.creator_address, address) == 0;
    }
    if (all >= ROOMS_MAX)
        return fail(error, ERROR_FORBIDDEN, "The server has its limit of %d rooms.", ROOMS_MAX);
    if (own >= ROOMS_PER_CREATOR)
        return fail(error, ERROR_FORBIDDEN, "You have the limit of %d rooms open.",
                    ROOMS_PER_CREATOR);
    if (from_address >= ROOMS_PER_ADDRESS)
        return fail(error, ERROR_FORBIDDEN, "Your address has its limit of %d rooms open.",
                    ROOMS_PER_ADDRESS);
    return true;
}

static bool check_plan(const struct lobby *lobby, const struct room_plan *plan, struct name *name,
                       struct error *error)
{
    if (!name_parse(plan->name, name, error))
        return false;
    if (plan->code && (!*plan->code || strlen(plan->code) > CODE_MAX_BYTES))
        return fail(error, ERROR_BAD_REQUEST, "A room's code is 1 to %d bytes long.",
                    CODE_MAX_BYTES);
    const struct room *holder = lobby_find_key(lobby, name->key);
    if (holder && (room_is_hosts(holder) || plan->creator))
        return fail(error, ERROR_ROOM_EXISTS, "There is a room %s already. Pick another name.",
                    name->text);
    if (plan->creator && !look_alikes_check_room(lobby, name, error))
        return false;
    const struct directory_entry *entry =
        lobby->directory ? directory_find(lobby->directory, name->key) : NULL;
    bool is_taken_over = entry && entry->text && !holder;
    return is_taken_over || check_limits(lobby, plan, error);
}

struct room *lobby_open(struct lobby *lobby, const struct room_plan *plan, struct match *match,
                        struct error *error)
{
    struct name name;
    if (plan->annex_key && name_parse(plan->name, &name, error)) {
        snprintf(name.key, sizeof name.key, "%s", plan->annex_key);
        return room_new(lobby, &name, plan, match);
    }
    if (!check_plan(lobby, plan, &name, error))
        return NULL;
    struct room *guests = lobby_find_key(lobby, name.key);
    if (guests)
        room_close(guests);
    return room_new(lobby, &name, plan, match);
}

void lobby_forbid_guests_rooms(struct lobby *lobby, bool on)
{
    lobby->forbids_guests_rooms = on;
    LIST_EACH (struct room, room, &lobby->rooms, link)
        if (!room_is_hosts(room))
            room_close_when_free(room, on);
}

static void hash_code(const char *code, char hash[HASH_SIZE])
{
    *hash = '\0';
    if (code && *code)
        secret_hash(code, hash);
}

static bool opens(const char *code_hash, const char *lock)
{
    return !*lock || strcmp(code_hash, lock) == 0;
}

struct room *lobby_find_key(const struct lobby *lobby, const char *key)
{
    return INDEX_FIND(&lobby->room_names, key, struct room, name.key);
}

struct room *lobby_find_any(const struct lobby *lobby, const char *name, struct error *error)
{
    struct name parsed;
    if (!name_parse(name ? name : MAIN_ROOM, &parsed, error)) {
        fail(error, ERROR_NO_SUCH_ROOM, "No room can have that name.");
        return NULL;
    }
    struct room *room = lobby_find_key(lobby, parsed.key);
    if (!room) {
        fail(error, ERROR_NO_SUCH_ROOM, "There is no room %s.", parsed.text);
        advise(error, ADVICE_LIST_ROOMS);
    }
    return room;
}

struct room *lobby_find(const struct lobby *lobby, const char *name, const char *code,
                        struct error *error)
{
    struct room *room = lobby_find_any(lobby, name, error);
    char code_hash[HASH_SIZE];
    hash_code(code, code_hash);
    if (!room || opens(code_hash, room->code_hash))
        return room;
    fail(error, ERROR_FORBIDDEN, "Room %s is private, and needs the right code.", room->name.text);
    advise(error, ADVICE_GIVE_CODE);
    error->is_wrong_secret = code != NULL;
    return NULL;
}

struct room *lobby_next(const struct lobby *lobby, const struct room *after)
{
    return after ? LIST_AFTER(&lobby->rooms, after, struct room, link)
                 : LIST_HEAD_OF(&lobby->rooms, struct room, link);
}

enum keeping lobby_keeps_seat(const struct lobby *lobby, const char *token_digest)
{
    const struct seat *seat =
        INDEX_FIND(&lobby->resume_tokens, token_digest, struct seat, token_digest);
    return !seat ? KEEPS_NO_SEAT : seat_may_be_abroad(seat) ? KEEPS_SPARE_SEAT : KEEPS_SEAT;
}

bool lobby_has_stranger_named(const struct lobby *lobby, const struct name *name,
                              const struct receiver *receiver)
{
    LIST_EACH (struct room, room, &lobby->rooms, link) {
        const struct seat *seat = seat_find(room, name->key);
        if (seat && seat->state != SEAT_GONE && seat != receiver->seat &&
            !seat_may_be_taken_by(seat, receiver))
            return true;
    }
    return false;
}

void lobby_reserve_name(struct lobby *lobby, const struct name *name, struct seat *own)
{
    LIST_EACH (struct room, room, &lobby->rooms, link) {
        if (own && seat_find(room, name->key) == own) {
            own->has_account = true;
            journal_note_seat(own);
        } else {
            room_kick(room, name, "replaced", "This name now needs its new token.");
        }
    }
}

bool board_of(const char *room, const char *code, struct board *board)
{
    board->is_guests = false;
    hash_code(code, board->code_hash);
    return name_parse(room ? room : MAIN_ROOM, &board->room, &(struct error){0});
}

struct rooms_event lobby_page(const struct lobby *lobby, const char *code, int offset,
                              struct room_row rows[PAGE_MAX])
{
    int total = 0;
    char code_hash[HASH_SIZE];
    hash_code(code, code_hash);
    for (struct listing each = {0}; lobby_next_listing(lobby, &each);) {
        if (!opens(code_hash, each.code_hash))
            continue;
        if (total >= offset && total - offset < PAGE_MAX)
            rows[total - offset] = each.row;
        total++;
    }
    return (struct rooms_event){
        .page = page_at(offset, total), .rows = rows, .no_create = lobby->forbids_guests_rooms};
}

const char *lobby_whereabouts(const struct lobby *lobby, const char *key)
{
    LIST_EACH (struct room, room, &lobby->rooms, link) {
        const struct seat *seat = seat_find(room, key);
        if (seat && seat->receiver)
            return room->name.text;
    }
    return NULL;
}

static void add_whereabouts(const struct room *room, const char *name, json_t *rooms)
{
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        if (seat->has_account && seat->receiver)
            json_object_set_new(rooms, seat->name.key, json_string(name));
    LIST_EACH (struct room, table, &room->tables, link)
        add_whereabouts(table, name, rooms);
}

json_t *lobby_accounts_whereabouts(const struct lobby *lobby)
{
    json_t *rooms = must(json_object());
    LIST_EACH (struct room, room, &lobby->rooms, link)
        add_whereabouts(room, room->name.text, rooms);
    return rooms;
}

bool lobby_is_ready(const struct lobby *lobby)
{
    LIST_EACH (struct room, room, &lobby->rooms, link)
        if (room->phase == PHASE_WAITING && !room_is_hall(room) &&
            !room->match->kind->is_ready(room->match))
            return false;
    return true;
}

bool lobby_is_finished(const struct lobby *lobby)
{
    return lobby->is_finished && !lobby->directory;
}
