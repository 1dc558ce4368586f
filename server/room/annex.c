#include "server/room/annex.h"

#include "protocol/message.h"
#include "server/room/chat.h"
#include "server/room/clock.h"
#include "server/room/control.h"
#include "server/room/hall.h"
#include "server/room/journal.h"
#include "server/room/phases.h"
#include "server/room/state.h"

#include <inttypes.h>
#include <string.h>

bool key_is_of_annex(const char *key)
{
    return strstr(key, ANNEX_MARK) != NULL;
}

void annex_key(const char *hall_key, int64_t node, char key[NAME_KEY_SIZE])
{
    /* No name's key comes near that length. */
    snprintf(key, NAME_KEY_SIZE, "%.*s" ANNEX_MARK "%" PRId64, NAME_KEY_SIZE - 22, hall_key, node);
}

bool room_is_annex(const struct room *room)
{
    return key_is_of_annex(room->name.key);
}

const struct directory_entry *annex_find_hall(const struct room *annex)
{
    return directory_find(annex->lobby->directory, room_board(annex).room.key);
}

struct room *lobby_find_annex(const struct lobby *lobby, const char *hall,
                              const struct name *player)
{
    if (!lobby->directory)
        return NULL;
    LIST_EACH (struct room, room, &lobby->rooms, link)
        if (room_is_annex(room) && room_presence_of(room, player->key) && room_is_named(room, hall))
            return room;
    return NULL;
}

bool annex_is_empty(const struct room *annex)
{
    return annex->seats.count + annex->tables.count == 0;
}

void annex_discard(struct room *annex)
{
    journal_erase(annex);
    room_free(annex);
}

bool hall_has_watcher_for(const struct room *hall, const struct seat *seat)
{
    return hall->observer && hall->observer->calls->would_follow(hall->observer, &seat->name);
}

bool hall_may_have_sent(const struct room *hall, const struct name *player)
{
    const struct seat *seat = seat_find(hall, player->key);
    return seat && seat_may_be_abroad(seat);
}

/* Journeys */

bool seat_can_travel(const struct seat *seat, const struct directory_entry *to)
{
    const struct receiver *receiver = seat->receiver;
    struct directory *directory = seat->room->lobby->directory;
    return receiver && receiver->calls->can_travel && receiver->calls->can_travel(receiver) &&
           to->is_open && directory->calls->reaches(directory, to->node);
}

void seat_travel(struct seat *seat, const struct directory_entry *to, json_t *ticket)
{
    struct room *room = seat->room;
    struct receiver *receiver = seat->receiver;
    json_object_update_new(ticket, json_pack("{ss ss ss ss sb sb si}", "to", to->key, "from",
                                             room->name.key, "name", seat->name.text, "token",
                                             seat->token, "muted", chat_is_muted(seat), "owes",
                                             clock_is_owed_action(seat), "round", room->number));
    if (room_is_annex(room))
        seat_free(seat);
    else
        seat_hold_abroad(seat);
    receiver->calls->travel(receiver, to->node, ticket);
}

bool lobby_receive(struct lobby *lobby, struct receiver *receiver, const json_t *ticket)
{
    struct room *room = lobby_find_key(lobby, field_text(ticket, "to"));
    struct name name;
    if (!room || room->phase == PHASE_OVER ||
        !name_parse(field_text(ticket, "name"), &name, &(struct error){0}))
        return false;
    struct seat *seat = seat_find(room, name.key);
    if (seat && (seat->receiver || seat->room != room)) {
        deliver(receiver, &(struct wire_event){.type = EVENT_BYE, .bye = SEAT_WAS_TAKEN_BACK});
        return true;
    }
    seat = seat ? seat : seat_new(room, &name);
    seat->has_account = true;
    seat_arrive(seat, receiver, field_text(ticket, "token"));
    if (field_is_true(ticket, "owes"))
        clock_note_owed_action(seat);
    /* So each player's rounds have rising numbers, wherever they are played. */
    room->number = int_max(room->number, field_int(ticket, "round"));
    if (room_is_annex(room)) {
        if (chat_is_muted(seat) != field_is_true(ticket, "muted"))
            chat_mute(room, &name, field_is_true(ticket, "muted"));
        room_set_paused(room, false); /* or the hall would have sent nobody */
    }
    struct match *match = room_own_match(room);
    if (match->kind->player_arrived)
        match->kind->player_arrived(match, &name, ticket);
    room_review(room);
    return true;
}

/* Messages */

static void send(const struct room *from, const char *field, json_t *content)
{
    struct directory *directory = from->lobby->directory;
    json_t *message = must(json_pack("{ss ss ss so}", "ask", "annex", "room", from->name.text,
                                     "from", from->name.key, field, content));
    directory->calls->tell_others(directory, message);
    lobby_take_message(from->lobby, message);
    json_decref(message);
}

void hall_tell_annexes(const struct room *hall, json_t *order)
{
    /* After a takeover it does not know who is abroad. */
    if (hall->lobby->directory && !hall->hall && !room_is_annex(hall) &&
        room_own_match(hall)->kind->player_arrived)
        send(hall, "order", order);
    else
        json_decref(order);
}

void annex_tell_hall(const struct room *annex, json_t *news)
{
    send(annex, "news", news);
}

void annex_give_up(struct room *annex, const struct name *player)
{
    struct seat *seat = hall_find_unplaced(annex, player);
    json_t *news = json_pack("{ss sb ss}", "absent", player->text, "left", !seat, "digest",
                             seat ? seat->token_digest : "");
    if (seat)
        seat_free(seat);
    annex_tell_hall(annex, news);
}

static void obey(struct room *annex, const json_t *order)
{
    struct name name = {0};
    name_parse(field_text(order, "name"), &name, &(struct error){0});
    if (json_object_get(order, "pause"))
        room_set_paused(annex, field_is_true(order, "pause"));
    else if (json_object_get(order, "step"))
        room_step(annex, &(struct error){0});
    else if (json_object_get(order, "restart"))
        room_restart(annex);
    else if (json_object_get(order, "announce"))
        room_announce(annex, field_text(order, "announce"));
    else if (json_object_get(order, "mute"))
        chat_mute(annex, &name, field_is_true(order, "mute"));
    else if (json_object_get(order, "kick"))
        room_kick(annex, &name, field_text(order, "kick"), field_text(order, "message"));
    else if (json_object_get(order, "close"))
        room_close(annex);
}

/* Its spare has gone if the annex has ever been on the hall's node. */
static void keep_seat(struct room *hall, const struct name *name, const char *digest)
{
    if (strlen(digest) != TOKEN_SIZE - 1 || hall->phase == PHASE_OVER ||
        lobby_keeps_seat(hall->lobby, digest) != KEEPS_NO_SEAT)
        return;
    struct seat *seat = seat_new(hall, name);
    seat->has_account = true;
    seat_keep_for(seat, digest);
    journal_note_seat(seat);
}

static void hear(struct room *hall, const json_t *message)
{
    const json_t *news = json_object_get(message, "news");
    struct match *match = room_own_match(hall);
    if (!match->kind->take_news)
        return;
    match->kind->take_news(match, field_text(message, "from"), news);
    struct name name;
    if (!name_parse(field_text(news, "absent"), &name, &(struct error){0}))
        return;
    struct seat *seat = seat_find(hall, name.key);
    if (!seat)
        keep_seat(hall, &name, field_text(news, "digest"));
    else if (seat->is_abroad && field_is_true(news, "left"))
        seat_give_up(seat);
    else if (seat->is_abroad)
        seat_drop(seat, true);
}

void lobby_take_message(struct lobby *lobby, const json_t *message)
{
    const char *name = field_text(message, "room");
    const json_t *order = json_object_get(message, "order");
    if (!order) {
        struct room *hall = lobby_find_any(lobby, name, &(struct error){0});
        if (hall)
            hear(hall, message);
        return;
    }
    LIST_EACH (struct room, room, &lobby->rooms, link)
        if (room_is_annex(room) && room_is_named(room, name))
            obey(room, order);
}
