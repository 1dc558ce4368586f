/* A cup as the match of its room. */
#include "server/match/cup/state.h"

#include "protocol/message.h"
#include "protocol/rules.h"
#include "server/match/open_play.h"
#include "server/room/control.h"
#include "server/room/hall.h"

#include <limits.h>
#include <string.h>

static struct cup *cup_of(const struct match *match)
{
    return CONTAINER_OF(match, struct cup, match);
}

static struct timers *timers_of(const struct cup *cup)
{
    return cup->matches->lobby->timers;
}

static void on_due(struct timer *timer);

static void look_at(struct cup *cup, moment when)
{
    timer_set(timers_of(cup), &cup->timer, when, on_due);
}

static void review_hall(struct match *match)
{
    look_at(cup_of(match), timers_of(cup_of(match))->now + 1);
}

static void await_next_match(struct cup *cup)
{
    cup->is_called = false;
    cup->due = timers_of(cup)->now + cup->host.rules.pause_ms * MILLISECOND;
}

static struct cup_record note_decision(struct cup *cup, const struct bracket_match *match)
{
    const struct name *players = cup->bracket.players;
    log_line(cup->matches->lobby->log, "cup %d: %s goes on, and %s is out", cup->number,
             players[match->sides[match->winner]].text, players[match->sides[!match->winner]].text);
    cup->state = bracket_winner(&cup->bracket) ? CUP_FINISHED : CUP_RUNNING;
    await_next_match(cup);
    return cup_record_of(cup, match);
}

static bool go_on(struct bout_host *host, const struct bout_state *state,
                  struct round_record *record)
{
    struct cup *cup = CONTAINER_OF(host, struct cup, host);
    struct bracket_match *match = &cup->bracket.matches[cup->bout_match];
    if (bout_is_forfeited(state)) {
        for (; match->leg_count < state->leg_count; match->leg_count++)
            match->legs[match->leg_count] = state->legs[match->leg_count];
        bracket_forfeit(&cup->bracket, match, state->has_forfeited);
    } else {
        bracket_add_leg(&cup->bracket, match, &state->legs[state->leg_count - 1]);
    }
    if (match->decision != UNDECIDED)
        record->cup = note_decision(cup, match);
    return match->decision == UNDECIDED;
}

static void bout_closed(struct bout_host *host, const struct bout_state *state)
{
    (void)state;
    struct cup *cup = CONTAINER_OF(host, struct cup, host);
    struct bracket_match *match = &cup->bracket.matches[cup->bout_match];
    cup->bout = NULL;
    if (match->decision == UNDECIDED)
        match->leg_count = 0;
}

void cup_call_match(struct cup *cup)
{
    cup->is_called = true;
    cup->due = timers_of(cup)->now + cup->wait_seconds * SECOND;
    review_hall(&cup->match);
}

static void begin_or_forfeit(struct cup *cup, struct bracket_match *match)
{
    struct seat *seats[2];
    for (int side = 0; side < 2; side++)
        seats[side] = hall_find_free(cup->host.hall, &cup->bracket.players[match->sides[side]]);
    if (seats[0] && seats[1]) {
        cup->bout_match = (int)(match - cup->bracket.matches);
        cup->bout = bout_start(&cup->host, seats);
    } else if (timers_of(cup)->now < cup->due) {
        look_at(cup, cup->due);
    } else {
        bracket_forfeit(&cup->bracket, match, (bool[]){!seats[0], !seats[1]});
        struct cup_record record = note_decision(cup, match);
        storage_save_cup(cup->matches->lobby->storage, &record, (struct completion){0});
        review_hall(&cup->match);
    }
}

static void on_due(struct timer *timer)
{
    struct cup *cup = CONTAINER_OF(timer, struct cup, timer);
    struct room *hall = cup->match.room;
    if (!hall || hall_table_count(hall) > 0)
        return;
    if (cup->state == CUP_FINISHED)
        cup_end(cup, CUP_FINISHED);
    else if (!hall_is_open(hall))
        cup->due = cup->is_called ? NEVER : cup->due;
    else if (cup->is_called && cup->due != NEVER)
        begin_or_forfeit(cup, bracket_next(&cup->bracket));
    else if (cup->is_called || (!cup->is_by_hand && timers_of(cup)->now >= cup->due))
        cup_call_match(cup);
    else if (!cup->is_by_hand)
        look_at(cup, cup->due);
}

static bool admits(const struct match *match, const struct name *name, bool has_account,
                   struct error *error)
{
    const struct match *usual = match->interrupted;
    return !usual->kind->admits || usual->kind->admits(usual, name, has_account, error);
}

static bool may_play_again(const struct match *match, const struct past_round *round)
{
    return playlist_may_have(cup_of(match)->host.playlist, round);
}

static struct room *reopen_table(struct match *hall_match, const json_t *json)
{
    struct cup *cup = cup_of(hall_match);
    struct bracket *bracket = &cup->bracket;
    struct bracket_match *match = bracket_next(bracket);
    struct bout_state state;
    if (!match || cup->bout || !bout_state_read(&cup->host, json, &state))
        return NULL;
    for (int side = 0; side < 2; side++)
        if (strcmp(state.names[side].key, bracket->players[match->sides[side]].key) != 0)
            return NULL;
    for (; match->leg_count < state.leg_count; match->leg_count++)
        match->legs[match->leg_count] = state.legs[match->leg_count];
    cup_call_match(cup);
    cup->bout_match = (int)(match - bracket->matches);
    cup->bout = bout_seat(&cup->host, &state);
    return bout_table(cup->bout);
}

static void drop_mazes(struct match *match)
{
    struct cup *cup = cup_of(match);
    timer_cancel(timers_of(cup), &cup->timer);
    playlist_free(cup->own_mazes);
    cup->own_mazes = NULL;
}

void cup_take_room(struct cup *cup, struct room *room)
{
    static const struct match_kind kind = {.name = "cup",
                                           .outlasts_restart = true,
                                           .review_hall = review_hall,
                                           .room_closed = drop_mazes,
                                           .admits = admits,
                                           .may_play_again = may_play_again,
                                           .reopen_table = reopen_table};
    char *seed = cup->host.rules.seed;
    /* Players may have seen a maze that the journal lacks, so all but its own are new. */
    if (*seed && cup->restarts > 0)
        seed_to_text(secret_round_seed(seed, -cup->restarts), seed);
    cup->match.kind = &kind;
    snprintf(cup->host.name, sizeof cup->host.name, "cup %d", cup->number);
    cup->host.hall = room;
    cup->host.silence_words = "silence.";
    cup->host.go_on = go_on;
    cup->host.bout_closed = bout_closed;
    await_next_match(cup);
    room_announce(room, "A cup begins.");
    match_interrupt(&cup->match, room, NULL);
}

/* One match that a failing disk has lost would take all that follow from it, and the winner. */
static void save_matches_again(struct cup *cup)
{
    const struct bracket *bracket = &cup->bracket;
    for (const struct bracket_match *match = bracket->matches;
         match < bracket->matches + bracket->match_count; match++) {
        if (match->decision == DECIDED_BY_BYE)
            continue;
        struct cup_record record = cup_record_of(cup, match);
        storage_save_cup(cup->matches->lobby->storage, &record, (struct completion){0});
    }
}

void cup_end(struct cup *cup, enum cup_state state)
{
    const struct name *winner = bracket_winner(&cup->bracket);
    char text[NAME_SIZE + 32] = "The cup is stopped.";
    if (winner)
        snprintf(text, sizeof text, "%s has won the cup.", winner->text);
    cup->state = state;
    if (winner)
        save_matches_again(cup);
    log_line(cup->matches->lobby->log, "cup %d: %s", cup->number, text);
    if (cup->match.room)
        room_announce(cup->match.room, text);
    match_hand_back(&cup->match, "the cup is stopped");
    drop_mazes(&cup->match);
}

/* A room that the host had opened by hand is gone after a stop. */
static bool go_on_after_restart(struct cup *cup, struct error *error)
{
    struct lobby *lobby = cup->matches->lobby;
    struct room_plan plan = {.name = cup->room, .code_hash = field_text(cup->wishes, "code_hash")};
    if (!lobby_find_any(lobby, cup->room, error))
        open_play_start(lobby, &plan, rules_default(), playlist_named(NULL, MAZE_MAX_SIDE, error),
                        error);
    struct room *room = cup_find_room(cup, error);
    if (!room)
        return false;
    cup->restarts++;
    cup_take_room(cup, room);
    log_line(lobby->log, "cup %d goes on in room %s", cup->number, cup->room);
    struct cup_record record = cup_record_of(cup, NULL);
    storage_save_cup(lobby->storage, &record, (struct completion){0});
    return true;
}

bool cup_has_room(const struct cup *cup)
{
    return cup && cup->match.room;
}

const char *cup_running_in(const struct cup *cup)
{
    return cup && cup->state == CUP_RUNNING ? cup->room : NULL;
}

bool cup_load(struct matches *matches, const json_t *keys, struct error *error)
{
    if (matches->cup_is_starting || cup_has_room(matches->cup))
        return true;
    struct storage_waiter waiter = {0};
    struct cup_query query = {.matches = matches};
    cup_read(&query, INT_MAX, storage_waiter_completion(&waiter));
    bool is_read = storage_wait(matches->lobby->storage, &waiter, error);
    cup_free(is_read ? matches->cup : query.cup);
    if (!is_read)
        return false;
    struct cup *cup = matches->cup = query.cup;
    struct error why;
    if (cup_running_in(cup) && room_is_among(keys, cup->room) && !go_on_after_restart(cup, &why)) {
        log_line(matches->lobby->log, "cup %d cannot go on: %s", cup->number, why.message);
        cup->state = CUP_STOPPED;
        /* The other nodes know only what is stored. */
        struct cup_record record = cup_record_of(cup, NULL);
        if (storage_is_shared(matches->lobby->storage))
            storage_save_cup(matches->lobby->storage, &record, (struct completion){0});
    }
    return true;
}

int cup_number(const struct cup *cup)
{
    return cup ? cup->number : 0;
}
