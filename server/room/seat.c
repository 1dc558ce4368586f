#include "server/room/seat.h"

#include "server/room/annex.h"
#include "server/room/chat.h"
#include "server/room/clock.h"
#include "server/room/comeback.h"
#include "server/room/departures.h"
#include "server/room/hall.h"
#include "server/room/journal.h"
#include "server/room/pending_result.h"
#include "server/room/phases.h"
#include "server/room/player_list.h"
#include "server/room/state.h"
#include "server/room/waiting_notices.h"

#include <stdlib.h>
#include <string.h>

/* In case the word of an annex is lost. A player who comes later gets a new seat. */
#define ABROAD_TIME (15 * MINUTE)

struct seat *seat_find(const struct room *room, const char *key)
{
    return INDEX_FIND(&room->seat_names, key, struct seat, name.key);
}

struct seat *seat_new(struct room *room, const struct name *name)
{
    struct seat *seat = allocate(sizeof *seat + clock_seat_size());
    seat->room = room;
    seat->state = SEAT_GONE;
    seat->name = *name;
    seat->since_round = room->number;
    seat->subscriber.player = NO_PLAYER;
    list_append(&room->seats, &seat->in_room);
    index_add(&room->seat_names, seat->name.key);
    look_index_add(&room_hall(room)->seat_looks, &seat->name);
    return seat;
}

void seat_start_playing(struct seat *seat)
{
    seat->room->idle_playing += seat->is_idle && !seat_is_playing(seat);
    list_append(&seat->room->playing, &seat->in_playing);
    clock_enter(seat);
}

void seat_stop_playing(struct seat *seat)
{
    seat->room->idle_playing -= seat->is_idle && seat_is_playing(seat);
    list_remove(&seat->room->playing, &seat->in_playing);
    clock_withdraw(seat);
}

/* Lets go of the receiver and of all that belongs to the seat's present state. */
static void vacate(struct seat *seat)
{
    struct room *room = seat->room;
    comeback_expect_no_more(seat);
    seat_stop_playing(seat);
    timer_cancel(room->timers, &seat->hold_timer);
    list_remove(&room->held, &seat->in_held);
    room->abroad -= seat->is_abroad;
    seat->is_abroad = false;
    player_list_forget(room);
    if (seat->receiver) {
        seat->receiver->seat = NULL;
        seat->receiver = NULL;
        room_add_present(room, -1);
    }
}

static void revoke_token(struct seat *seat)
{
    if (seat->state == SEAT_GONE)
        return;
    index_remove(&seat->room->lobby->resume_tokens, seat->token_digest);
    journal_forget_seat(seat);
    seat->state = SEAT_GONE;
}

void seat_free(struct seat *seat)
{
    struct room *room = seat->room;
    vacate(seat);
    revoke_token(seat);
    feed_unsubscribe(room->feed, &seat->subscriber);
    list_remove(&room->seats, &seat->in_room);
    index_remove(&room->seat_names, seat->name.key);
    if (room->hall)
        index_remove(&room->hall->seat_names, seat->name.key);
    look_index_remove(&room_hall(room)->seat_looks, &seat->name);
    pending_result_forget(seat);
    clock_release_seat(seat);
    chat_release_seat(seat);
    free(seat->last_error);
    free(seat);
}

void seat_dismiss(struct seat *seat, const char *reason, const char *message)
{
    struct receiver *receiver = seat->receiver;
    vacate(seat);
    if (receiver)
        deliver(receiver, &(struct wire_event){.type = EVENT_BYE, .bye = {reason, message}});
}

static void review_after_absence(struct room *room)
{
    if (room->phase == PHASE_PLAYING && !room->status->is_over)
        clock_review(room->clock);
    room_review(room);
}

void seat_give_up(struct seat *seat)
{
    struct room *room = seat->room;
    if (room->match->kind->player_left)
        room->match->kind->player_left(room->match, &seat->name);
    if (room->phase == PHASE_PLAYING && seat_is_in_round(seat)) {
        vacate(seat);
        revoke_token(seat);
        departures_note(seat);
        room_apply(room, &(struct input){.kind = INPUT_LEAVE, .player = seat->subscriber.player});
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
    struct seat *seat = CONTAINER_OF(timer, struct seat, hold_timer);
    ROOM_LOG(seat->room, "%s did not come back", seat->name.text);
    seat_give_up(seat);
}

void seat_hold(struct seat *seat)
{
    struct room *room = seat->room;
    list_append(&room->held, &seat->in_held);
    int seconds = int_max(room->rules.resume_seconds, seat->is_expected * COMEBACK_MOST_SECONDS);
    if (!room->match->kind->waits_for_absent)
        timer_set(room->timers, &seat->hold_timer, room->timers->now + seconds * SECOND,
                  on_hold_over);
}

static void set_token_digest(struct seat *seat, const char *digest)
{
    struct index *tokens = &seat->room->lobby->resume_tokens;
    if (seat->state != SEAT_GONE)
        index_remove(tokens, seat->token_digest);
    /* A hall's spare, when it has come to the same node as the annex. */
    struct seat *spare = INDEX_FIND(tokens, digest, struct seat, token_digest);
    if (spare)
        seat_free(spare);
    memcpy(seat->token_digest, digest, sizeof seat->token_digest);
    index_add(tokens, seat->token_digest);
}

static void issue_token(struct seat *seat)
{
    char digest[TOKEN_SIZE];
    secret_token(seat->token);
    secret_digest(seat->token, strlen(seat->token), digest);
    set_token_digest(seat, digest);
}

void seat_keep_for(struct seat *seat, const char *token_digest)
{
    set_token_digest(seat, token_digest);
    *seat->token = '\0';
    seat->state = SEAT_HELD;
    seat_hold(seat);
    player_list_forget(seat->room);
}

void match_expect(struct match *match, const struct name *account)
{
    if (seat_find(match->room, account->key))
        return;
    struct seat *seat = seat_new(match->room, account);
    issue_token(seat);
    seat->state = SEAT_HELD;
    seat->has_account = true;
    seat_hold(seat);
    player_list_forget(match->room);
}

void seat_drop(struct seat *seat, bool has_read_all)
{
    struct room *room = seat->room;
    ROOM_LOG(room, "%s lost the connection", seat->name.text);
    if (room->rules.resume_seconds == 0 && !room->match->kind->waits_for_absent) {
        seat_give_up(seat);
        return;
    }
    if (!has_read_all)
        pending_result_doubt(seat);
    vacate(seat);
    seat->state = SEAT_HELD;
    clock_note_lost_connection(seat);
    seat_hold(seat);
    journal_note_seat(seat);
    review_after_absence(room);
}

void seat_hold_abroad(struct seat *seat)
{
    struct room *room = seat->room;
    vacate(seat);
    seat->state = SEAT_HELD;
    seat->is_abroad = true;
    seat->waiting = (struct waiting_event){0};
    room->abroad++;
    timer_set(room->timers, &seat->hold_timer, room->timers->now + ABROAD_TIME, on_hold_over);
}

bool seat_may_be_abroad(const struct seat *seat)
{
    const struct room *room = seat->room;
    return seat->state == SEAT_HELD && !room->hall && room->lobby->directory &&
           room_own_match(room)->kind->player_arrived && !room_is_annex(room);
}

static void attach(struct seat *seat, struct receiver *receiver)
{
    seat->state = SEAT_PRESENT;
    seat->is_idle = false;
    seat->receiver = receiver;
    receiver->seat = seat;
    room_add_present(seat->room, 1);
    clock_note_new_connection(seat);
    snprintf(seat->address, sizeof seat->address, "%s", receiver->address);
    journal_note_seat(seat);
}

void seat_arrive(struct seat *seat, struct receiver *receiver, const char *token)
{
    char digest[TOKEN_SIZE];
    vacate(seat);
    snprintf(seat->token, sizeof seat->token, "%s", token);
    secret_digest(seat->token, strlen(seat->token), digest);
    set_token_digest(seat, digest);
    /* As from a table, so that the longest waiting come first. */
    list_remove(&seat->room->seats, &seat->in_room);
    list_append(&seat->room->seats, &seat->in_room);
    attach(seat, receiver);
}

void seat_occupy(struct seat *seat, struct receiver *receiver)
{
    struct room *room = seat->room;
    bool is_resumed = seat->state != SEAT_GONE || seat_is_in_round(seat);
    ROOM_LOG(room, "%s %s from %s", seat->name.text, is_resumed ? "is back" : "joined",
             receiver->address);
    receiver->calls->stop_watching(receiver);
    if (seat->receiver)
        pending_result_doubt(seat);
    struct bye_event bye = SEAT_WAS_TAKEN_BACK;
    seat_dismiss(seat, bye.reason, bye.message);
    if (seat->state == SEAT_GONE || !*seat->token)
        issue_token(seat);
    attach(seat, receiver);
    deliver(receiver, &(struct wire_event){.type = EVENT_WELCOME,
                                           .is_reply = true,
                                           .welcome = {seat->name.text, room->name.text,
                                                       seat->token, &room->rules, is_resumed}});
    if (seat->owed_notice)
        deliver(receiver, &(struct wire_event){.type = EVENT_NOTICE, .notice = seat->owed_notice});
    seat->owed_notice = NULL;
    comeback_greet(seat);
    pending_result_deliver(seat);
    if (room->phase == PHASE_PLAYING)
        room_admit(room, seat);
    room_review(room);
    if ((room->phase != PHASE_PLAYING || !seat_is_in_round(seat)) && !seat_awaits_result(seat)) {
        waiting_notice_send(seat);
        room_tell_if_paused(room, seat->receiver);
    }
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

static void stir(struct seat *seat)
{
    seat->room->idle_playing -= seat->is_idle && seat_is_playing(seat);
    seat->is_idle = false;
    seat->has_stirred = true;
}

bool seat_act(struct seat *seat, struct action action, int round, struct error *error)
{
    struct room *room = seat->room;
    /* A move that is too late counts too: else a rival that lockstep does not hold back could end
     * every round before this player's first move arrived. */
    clock_note_sign_of_life(seat);
    if (!seat->has_stirred)
        stir(seat);
    if (room->phase != PHASE_PLAYING)
        return fail(error, ERROR_NO_ROUND, "No round is running. Wait for the next one.");
    if (round != ANY_ROUND && round != room->number)
        return fail(error, ERROR_STALE_ROUND, "That was meant for round %d, but this is round %d.",
                    round, room->number);
    if (!seat_is_playing(seat))
        return fail(error, ERROR_NO_ROUND, "%s Wait for the next one.",
                    !seat_is_in_round(seat) ? "This round began without you."
                                            : "You have finished this round.");

    const char *refusal = round_refusal(feed_round(room->feed), seat->subscriber.player, &action);
    if (refusal)
        return fail(error, ERROR_BAD_REQUEST, "%s", refusal);

    /* Who moves in this round has heard how the last one ended. */
    if (seat->pending_result)
        pending_result_forget(seat);
    clock_submit(seat, action);
    return true;
}

bool seat_can_walk(const struct seat *seat, int round)
{
    const struct room *room = seat->room;
    return room->phase == PHASE_PLAYING && (round == ANY_ROUND || round == room->number) &&
           seat_is_playing(seat) && clock_is_instant(seat);
}

int seat_walk(struct seat *seat, const struct walk *walk)
{
    struct room *room = seat->room;
    int played = room_apply_walk(room, seat, walk);
    room_review(room);
    return played;
}

bool seat_sight(const struct seat *seat, struct sight *sight)
{
    if (seat_is_in_round(seat))
        *sight = (struct sight){.round = feed_round(seat->room->feed),
                                .player = seat->subscriber.player};
    return seat_is_in_round(seat);
}

bool seat_awaits_result(const struct seat *seat)
{
    return seat->room->phase == PHASE_PUBLISHING && seat_is_in_round(seat);
}

bool seat_has_run(const struct seat *seat)
{
    return seat_is_in_round(seat) && progress_laps(seat_progress(seat)).runs > 0;
}

bool seat_is_awaited(const struct seat *seat)
{
    return seat->room->phase == PHASE_PLAYING && !seat->room->is_halted && seat_is_in_round(seat) &&
           seat_progress(seat)->finish == FINISH_NOT_YET && !clock_holds_action(seat);
}

bool seat_is_playing(const struct seat *seat)
{
    return link_is_listed(&seat->in_playing);
}

enum presence seat_presence(const struct seat *seat)
{
    if (seat->state != SEAT_PRESENT)
        return seat->is_abroad ? PRESENCE_PLAYING : PRESENCE_AWAY;
    if (!seat_is_in_round(seat) || seat->room->phase == PHASE_WAITING)
        return PRESENCE_WAITING;
    return seat_is_playing(seat) ? PRESENCE_PLAYING : PRESENCE_FINISHED;
}

struct room *seat_room(const struct seat *seat)
{
    return seat->room;
}

const char *seat_name(const struct seat *seat)
{
    return seat->name.text;
}

const struct name *seat_full_name(const struct seat *seat)
{
    return &seat->name;
}

const char *seat_token(const struct seat *seat)
{
    return seat->token;
}
