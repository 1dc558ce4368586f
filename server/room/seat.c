#include "server/room/seat.h"

#include "server/room/state.h"
#include "server/watch/watcher.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In a full room, held seats beyond this many make way: else one client could lock out all others
 * by joining and hanging up, over and over. */
enum {
    HELD_SEATS_KEPT = 1000
};

struct seat *seat_find(const struct room *room, const char *key)
{
    return INDEX_FIND(&room->seat_names, key, struct seat, name.key);
}

static struct seat *seat_new(struct room *room, const struct name *name)
{
    struct seat *seat = allocate(sizeof *seat);
    seat->room = room;
    seat->state = SEAT_GONE;
    seat->name = *name;
    seat->player = NO_PLAYER;
    list_append(&room->seats, &seat->in_room);
    index_add(&room->seat_names, seat->name.key);
    return seat;
}

void seat_stop_playing(struct seat *seat)
{
    struct room *room = seat->room;
    list_remove(&room->playing, &seat->in_playing);
    list_remove(&room->awaited, &seat->in_awaited);
    list_remove(&room->ready, &seat->in_ready);
    if (seat->has_action)
        timer_cancel(room->timers, &seat->timer);
    seat->has_action = false;
}

/* Lets go of the receiver and of all that belongs to the seat's present state. */
static void vacate(struct seat *seat)
{
    struct room *room = seat->room;
    seat_stop_playing(seat);
    timer_cancel(room->timers, &seat->timer);
    list_remove(&room->held, &seat->in_held);
    player_list_forget(room);
    if (seat->receiver) {
        seat->receiver->seat = NULL;
        seat->receiver = NULL;
        room->present--;
        room_count_heads(room);
    }
}

static void revoke_token(struct seat *seat)
{
    if (seat->state != SEAT_GONE)
        index_remove(&seat->room->lobby->resume_tokens, seat->token);
    seat->state = SEAT_GONE;
}

void seat_free(struct seat *seat)
{
    struct room *room = seat->room;
    vacate(seat);
    revoke_token(seat);
    farewell_clear(&seat->farewell);
    if (seat->player != NO_PLAYER)
        room->seat_of[seat->player] = NULL;
    list_remove(&room->seats, &seat->in_room);
    index_remove(&room->seat_names, seat->name.key);
    free(seat->word);
    free(seat->last_error);
    free(seat);
}

void seat_dismiss(struct seat *seat, const char *reason, const char *message)
{
    struct receiver *receiver = seat->receiver;
    vacate(seat);
    if (receiver)
        deliver(receiver, &(struct wire_event){EVENT_BYE, .bye = {reason, message}});
}

static void review_after_absence(struct room *room)
{
    if (room->phase == PHASE_PLAYING && !room->status->is_over && room->clock->review)
        room->clock->review(room);
    room_review(room);
}

void seat_give_up(struct seat *seat)
{
    struct room *room = seat->room;
    if (room->phase == PHASE_PLAYING && seat->player != NO_PLAYER) {
        vacate(seat);
        revoke_token(seat);
        room_apply(room, (struct input){INPUT_LEAVE, seat->player});
    } else {
        seat_free(seat);
    }
    review_after_absence(room);
}

void seat_leave(struct seat *seat)
{
    ROOM_LOG(seat->room, "%s left", seat->name.text);
    seat_give_up(seat);
}

static void on_hold_over(struct timer *timer)
{
    struct seat *seat = CONTAINER_OF(timer, struct seat, timer);
    ROOM_LOG(seat->room, "%s did not come back", seat->name.text);
    seat_give_up(seat);
}

static void doubt_delivery(struct seat *seat)
{
    seat->farewell.finish_is_owed = seat->farewell.finish.why != FINISH_NOT_YET;
    seat->farewell.result_is_owed = seat->farewell.verdict != NULL;
}

void seat_hold(struct seat *seat)
{
    struct room *room = seat->room;
    list_append(&room->held, &seat->in_held);
    /* A series keeps it until a round has run out without it. */
    if (!room->series)
        timer_set(room->timers, &seat->timer,
                  room->timers->now + room->rules.resume_seconds * SECOND, on_hold_over);
}

static void issue_token(struct seat *seat)
{
    secret_token(seat->token);
    index_add(&seat->room->lobby->resume_tokens, seat->token);
}

void seat_reserve(struct room *room, const struct name *account)
{
    struct seat *seat = seat_new(room, account);
    issue_token(seat);
    seat->state = SEAT_HELD;
    seat->has_account = true;
    seat_hold(seat);
    player_list_forget(room);
}

void seat_drop(struct seat *seat, bool has_read_all)
{
    struct room *room = seat->room;
    ROOM_LOG(room, "%s lost the connection", seat->name.text);
    if (room->rules.resume_seconds == 0 && !room->series) {
        seat_give_up(seat);
        return;
    }
    if (!has_read_all)
        doubt_delivery(seat);
    vacate(seat);
    seat->state = SEAT_HELD;
    seat->was_lost = true;
    seat_hold(seat);
    review_after_absence(room);
}

static void occupy(struct seat *seat, struct receiver *receiver)
{
    struct room *room = seat->room;
    bool is_resumed = seat->state != SEAT_GONE || seat->player != NO_PLAYER;
    ROOM_LOG(room, "%s %s from %s", seat->name.text, is_resumed ? "is back" : "joined",
             receiver->address);
    receiver_stop_watching(receiver);
    if (seat->receiver)
        doubt_delivery(seat);
    seat_dismiss(seat, "replaced", "Your seat was taken back from another connection.");
    if (seat->state == SEAT_GONE)
        issue_token(seat);
    seat->state = SEAT_PRESENT;
    seat->receiver = receiver;
    receiver->seat = seat;
    room->present++;
    room_count_heads(room);
    snprintf(seat->address, sizeof seat->address, "%s", receiver->address);

    deliver(receiver, &(struct wire_event){EVENT_WELCOME, .is_reply = true,
                                           .welcome = {seat->name.text, room->name.text,
                                                       seat->token, &room->rules, is_resumed}});
    bool is_running = room->phase == PHASE_PLAYING;
    if (!is_running || seat->farewell.round != room->number)
        farewell_deliver(seat);
    if (is_running)
        room_admit(room, seat);
    room_review(room);
    if ((room->phase != PHASE_PLAYING || seat->player == NO_PLAYER) && !seat_awaits_result(seat)) {
        tell_waiting(seat);
        tell_if_paused(room, seat->receiver);
    }
}

bool seat_resume(struct lobby *lobby, struct receiver *receiver, const char *token,
                 struct error *error)
{
    struct seat *seat = INDEX_FIND(&lobby->resume_tokens, token, struct seat, token);
    if (!seat)
        return fail(error, ERROR_BAD_TOKEN, "No seat is kept for that resume token any more.") ||
               advise(error, ADVICE_JOIN_BY_NAME);
    /* A killed program ends its input just as a piped script does, but reads no more. The script
     * comes back by name, and has no use for its last result. */
    if (seat->farewell.came_after_hang_up)
        doubt_delivery(seat);
    occupy(seat, receiver);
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
    if (room->present + room->held.count < room->rules.max_players)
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

/* An account holds one seat in a room, so its token takes that back from anybody. */
static bool take(struct room *room, struct receiver *receiver, const struct name *name,
                 bool has_account, struct error *error)
{
    if (room->phase == PHASE_OVER)
        return fail(error, ERROR_FORBIDDEN, "Room %s has played its last round.", room->name.text);
    if ((!room->rules.guests || room->series) && !has_account)
        return fail(error, ERROR_FORBIDDEN, "Room %s takes no guests.", room->name.text) ||
               advise(error, ADVICE_USE_ACCOUNT);

    struct seat *seat = seat_find(room, name->key);
    if (receiver->role != ROLE_USUAL && !check_role(room, seat, receiver->role, error))
        return false;
    if (seat && seat->state != SEAT_GONE) {
        if (!has_account && !seat_may_be_taken_by(seat, receiver))
            return fail(error, ERROR_NAME_TAKEN,
                        "The name %s is taken. Pick another, or use your resume token.",
                        name->text);
    } else {
        if (!make_space(room, error))
            return false;
        /* Making space can end the round, and with it the seats that are gone. */
        seat = seat_find(room, name->key);
    }
    seat = seat ? seat : seat_new(room, name);
    seat->has_account = has_account;
    /* Who takes a seat back need not ask for its role again. */
    if (seat->state == SEAT_GONE || receiver->role != ROLE_USUAL)
        seat->role = receiver->role;
    occupy(seat, receiver);
    return true;
}

bool seat_take(struct room *room, struct receiver *receiver, const char *wanted,
               struct error *error)
{
    struct name name;
    return choose_name(room, wanted, &name, error) && take(room, receiver, &name, false, error);
}

bool seat_take_as(struct room *room, struct receiver *receiver, const struct name *account,
                  struct error *error)
{
    return take(room, receiver, account, true, error);
}

void seat_note_error(struct seat *seat, const struct error *error)
{
    /* Every bot gets these now and then, and they would hide its real trouble. */
    if (seat->last_error && (error->code == ERROR_NO_ROUND || error->code == ERROR_STALE_ROUND))
        return;
    if (!seat->last_error)
        seat->last_error = allocate(sizeof *error);
    *seat->last_error = *error;
}

static void time_reply(struct seat *seat)
{
    moment delay = seat->room->timers->now - seat->view_at;
    seat->replies++;
    seat->reply_total += delay;
    seat->reply_worst = moment_later(seat->reply_worst, delay);
}

bool seat_act(struct seat *seat, struct action action, int round, struct error *error)
{
    struct room *room = seat->room;
    /* A move that is too late counts too: else a rival that lockstep does not hold back could end
     * every round before this player's first move arrived. */
    seat->missed_turns = 0;
    if (room->phase != PHASE_PLAYING)
        return fail(error, ERROR_NO_ROUND, "No round is running. Wait for the next one.");
    if (round != ANY_ROUND && round != room->number)
        return fail(error, ERROR_STALE_ROUND, "That was meant for round %d, but this is round %d.",
                    round, room->number);
    if (!seat_is_playing(seat))
        return fail(error, ERROR_NO_ROUND, "%s Wait for the next one.",
                    seat->player == NO_PLAYER ? "This round began without you."
                                              : "You have finished this round.");

    const char *refusal = round_refusal(room->round, seat->player, &action);
    if (refusal)
        return fail(error, ERROR_BAD_REQUEST, "%s", refusal);

    /* Who moves in this round has heard how the last one ended. */
    if (seat->farewell.round != 0)
        farewell_clear(&seat->farewell);
    time_reply(seat);
    seat->action = action;
    if (action.word) {
        free(seat->word);
        seat->action.word = seat->word = must(strdup(action.word));
    }
    seat->has_action = true;
    room->clock->submit(seat);
    return true;
}

bool seat_sight(const struct seat *seat, struct sight *sight)
{
    *sight = (struct sight){seat->room->round, seat->player};
    return seat->player != NO_PLAYER;
}

bool seat_awaits_result(const struct seat *seat)
{
    return seat->room->phase == PHASE_PUBLISHING && seat->player != NO_PLAYER;
}

bool seat_is_playing(const struct seat *seat)
{
    return link_is_listed(&seat->in_playing);
}

struct room *seat_room(const struct seat *seat)
{
    return seat->room;
}

const char *seat_name(const struct seat *seat)
{
    return seat->name.text;
}

const char *seat_token(const struct seat *seat)
{
    return seat->token;
}
