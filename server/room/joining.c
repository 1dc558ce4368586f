/* Who gets which seat. */
#include "server/room/departures.h"
#include "server/room/pending_result.h"
#include "server/room/state.h"

#include <inttypes.h>
#include <string.h>

/* In a full room, held seats beyond this many make way: else one client could lock out all others
 * by joining and hanging up, over and over. */
enum {
    HELD_SEATS_KEPT = 1000
};

bool seat_resume(struct lobby *lobby, struct receiver *receiver, const char *token,
                 struct error *error)
{
    char digest[TOKEN_SIZE];
    secret_digest(token, strlen(token), digest);
    struct seat *seat = INDEX_FIND(&lobby->resume_tokens, digest, struct seat, token_digest);
    if (!seat)
        return fail(error, ERROR_BAD_TOKEN, "No seat is kept for that resume token any more.") ||
               advise(error, ADVICE_JOIN_BY_NAME);
    /* A killed program ends its input just as a piped script does, but reads no more. The script
     * comes back by name, and has no use for its last result. */
    pending_result_doubt_after_hang_up(seat);
    snprintf(seat->token, sizeof seat->token, "%s", token);
    seat_occupy(seat, receiver);
    return true;
}

static bool choose_name(struct room *room, const char *wanted, struct name *name,
                        struct error *error)
{
    if (wanted)
        return name_parse(wanted, name, error);
    do {
        char text[NAME_SIZE];
        snprintf(text, sizeof text, GUEST_PREFIX "%" PRId64, ++room->lobby->guests);
        name_parse(text, name, error);
    } while (seat_find(room, name->key));
    return true;
}

/* A class may share one address, so a seat that is still in use is never anybody else's. */
bool seat_may_be_taken_by(const struct seat *seat, const struct receiver *receiver)
{
    return (!seat->receiver || seat->receiver->has_hung_up) &&
           strcmp(seat->address, receiver->address) == 0;
}

static bool make_space(struct room *room, struct error *error)
{
    if (room->present + room->abroad + room->held.count < room->rules.max_players)
        return true;
    if (room->held.count <= HELD_SEATS_KEPT)
        return fail(error, ERROR_ROOM_FULL, "Room %s has its limit of %d players. Try again later.",
                    room->name.text, room->rules.max_players);
    seat_give_up(LIST_HEAD_OF(&room->held, struct seat, in_held));
    return true;
}

static bool check_role(const struct room *room, const struct seat *own, enum player_role role,
                       struct error *error)
{
    if (!mode_has_role((enum mode_id)room->rules.mode, role))
        return fail(error, ERROR_BAD_REQUEST, "Room %s has no such role: it is not a quest.",
                    room->name.text);
    LIST_EACH (struct seat, seat, &room->seats, in_room)
        if (seat->role == role && seat != own && seat->state != SEAT_GONE)
            return fail(error, ERROR_FORBIDDEN, "%s is the wizard, and there is only one.",
                        seat->name.text);
    return true;
}

bool room_refuse_guest(const struct room *room, struct error *error)
{
    return fail(error, ERROR_FORBIDDEN, "Room %s takes no guests.", room->name.text) ||
           advise(error, ADVICE_USE_ACCOUNT);
}

/* An account holds one seat in a room, so its token takes that back from anybody. */
static bool take(struct room *room, struct receiver *receiver, const struct name *name,
                 bool has_account, struct error *error)
{
    if (room->phase == PHASE_OVER)
        return fail(error, ERROR_FORBIDDEN, "Room %s has played its last round.", room->name.text);
    if (!room->rules.guests && !has_account)
        return room_refuse_guest(room, error);
    const struct match *match = room->match;
    if (match->kind->admits && !match->kind->admits(match, name, has_account, error))
        return false;

    struct seat *seat = seat_find(room, name->key);
    if (receiver->role != ROLE_USUAL && !check_role(room, seat, receiver->role, error))
        return false;
    if (seat && seat->state != SEAT_GONE) {
        if (!has_account && !seat_may_be_taken_by(seat, receiver))
            return fail(error, ERROR_NAME_TAKEN,
                        "The name %s is taken. Pick another, or use your resume token.",
                        name->text);
    } else {
        if ((!seat && !departures_check_room(room, error)) || !make_space(room, error))
            return false;
        /* Making space can end the round, and with it the seats that are gone. */
        seat = seat_find(room, name->key);
    }
    seat = seat ? seat : seat_new(room, name);
    seat->has_account = has_account;
    /* Who takes a seat back need not ask for its role again. */
    if (seat->state == SEAT_GONE || receiver->role != ROLE_USUAL)
        seat->role = receiver->role;
    seat_occupy(seat, receiver);
    return true;
}

bool seat_take(struct room *room, struct receiver *receiver, const char *wanted,
               struct error *error)
{
    struct name name;
    return choose_name(room, wanted, &name, error) && take(room, receiver, &name, false, error);
}

void seat_take_for_server(struct room *room, struct receiver *receiver, const struct name *name)
{
    struct seat *seat = seat_find(room, name->key);
    seat = seat ? seat : seat_new(room, name);
    seat->has_account = seat->is_servers = true;
    seat_occupy(seat, receiver);
}

bool seat_take_as(struct room *room, struct receiver *receiver, const struct name *account,
                  struct error *error)
{
    return take(room, receiver, account, true, error);
}
