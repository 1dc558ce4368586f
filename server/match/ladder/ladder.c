#include "server/match/ladder/ladder.h"

#include "server/match/ladder/state.h"
#include "server/room/annex.h"
#include "server/room/clock.h"
#include "server/room/hall.h"
#include "server/room/phases.h"
#include "server/room/room.h"

#include <stdlib.h>
#include <string.h>

static const struct match_kind kind;

struct rung *rung_of(struct ladder *ladder, const struct name *name)
{
    struct rung *rung = INDEX_FIND(&ladder->by_key, name->key, struct rung, name.key);
    if (rung)
        return rung;
    const struct landmark *landmark = landmarks_find(&ladder->landmarks, name->key);
    rung = allocate(sizeof *rung);
    *rung = (struct rung){.contender = {.rating = landmark ? landmark->rating : RATING_OF_NEWCOMER,
                                        .is_landmark = landmark != NULL},
                          .name = *name};
    list_append(&ladder->rungs, &rung->link);
    index_add(&ladder->by_key, rung->name.key);
    return rung;
}

void rung_free(struct ladder *ladder, struct rung *rung)
{
    list_remove(&ladder->rungs, &rung->link);
    index_remove(&ladder->by_key, rung->name.key);
    free(rung->rival);
    free(rung);
}

/* Pairing */

static void start_bout(void *context, struct contender *const pair[2])
{
    struct ladder *ladder = context;
    struct seat *seats[2];
    for (int side = 0; side < 2; side++)
        seats[side] = hall_find_free(ladder->host.hall,
                                     &CONTAINER_OF(pair[side], struct rung, contender)->name);
    if (hall_is_open(ladder->host.hall) && !away_send(ladder, seats))
        bout_start(&ladder->host, seats);
}

static void on_pairing_due(struct timer *timer)
{
    struct ladder *ladder = CONTAINER_OF(timer, struct ladder, pairing_timer);
    struct room *hall = ladder->host.hall;
    if (room_is_annex(hall)) {
        away_review(ladder);
        if (ladder->rungs.count > 0 && !timer_is_set(timer))
            timer_set(ladder->timers, timer, ladder->timers->now + LOOK_INTERVAL, on_pairing_due);
        return;
    }
    if (room_match(hall) != &ladder->match || !hall_is_open(hall))
        return;
    landmarks_seat(&ladder->landmarks, hall);
    struct pool pool = {.population = hall_present(hall), .now = ladder->timers->now};
    pool.free = (struct contender **)allocate((size_t)pool.population * sizeof(struct contender *));
    moment next_look = pool.now + LOOK_INTERVAL;
    for (struct seat *seat = hall_next_free(hall, NULL); seat; seat = hall_next_free(hall, seat)) {
        struct rung *rung = rung_of(ladder, seat_full_name(seat));
        /* Else a hung bot would give away match after match, and waste its opponents' time. */
        rung->was_silent &= clock_is_owed_action(seat);
        if (rung->was_silent)
            pool.population--;
        else if (rung->rests_until <= pool.now)
            pool.free[pool.free_count++] = &rung->contender;
    }
    if (hall_present(hall) >= ladder->match.rules.min_players)
        pair_off(pool, start_bout, ladder);
    free((void *)pool.free);
    if (hall_present(hall) > ladder->landmarks.count)
        timer_set(ladder->timers, timer, next_look, on_pairing_due);
}

static void review_hall(struct match *match)
{
    struct ladder *ladder = ladder_of(match);
    if (ladder->is_loaded)
        timer_set(ladder->timers, &ladder->pairing_timer, ladder->timers->now + 1, on_pairing_due);
}

/* Rating */

static struct match_record record_of(struct ladder *ladder, const struct bout_state *state)
{
    struct match_record record = {.is_rated = true};
    for (int i = 0; i < state->leg_count; i++)
        snprintf(record.rounds[i], sizeof record.rounds[i], "%s", state->legs[i].key);
    for (int side = 0; side < 2; side++) {
        int own = legs_total(state->legs, state->leg_count, side);
        int other = legs_total(state->legs, state->leg_count, !side);
        bool has_lost = bout_is_forfeited(state) ? state->has_forfeited[side] : own < other;
        record.players[side] =
            (struct match_player){.name = rung_of(ladder, &state->names[side])->name,
                                  .rank = 1 + has_lost,
                                  .score = own,
                                  .has_forfeited = state->has_forfeited[side]};
    }
    return record;
}

void ladder_follow_ratings(struct ladder *ladder, const struct match_record *record)
{
    struct contender *both[2] = {&rung_of(ladder, &record->players[0].name)->contender,
                                 &rung_of(ladder, &record->players[1].name)->contender};
    struct rating ratings[2] = {both[0]->rating, both[1]->rating};
    ratings_update(ratings, (int[]){record->players[0].rank, record->players[1].rank});
    for (int side = 0; side < 2; side++)
        both[side]->rating = both[side]->is_landmark ? both[side]->rating : ratings[side];
}

static bool go_on(struct bout_host *host, const struct bout_state *state,
                  struct round_record *record)
{
    struct ladder *ladder = CONTAINER_OF(host, struct ladder, host);
    if (!bout_is_forfeited(state) && state->leg_count < SET_LEGS)
        return true;
    for (int side = 0; side < 2; side++)
        rung_of(ladder, &state->names[side])->was_silent = state->was_silent[side];
    if (state->has_forfeited[0] && state->has_forfeited[1])
        return false;
    record->match = record_of(ladder, state);
    if (room_is_annex(host->hall))
        away_report(ladder, &record->match);
    else
        ladder_follow_ratings(ladder, &record->match);
    return false;
}

static void bout_closed(struct bout_host *host, const struct bout_state *state)
{
    struct ladder *ladder = CONTAINER_OF(host, struct ladder, host);
    for (int side = 0; side < 2; side++) {
        struct rung *rung = rung_of(ladder, &state->names[side]);
        if (!rung->contender.is_landmark)
            rung->rests_until = ladder->timers->now + host->rules.pause_ms * MILLISECOND;
    }
}

/* The room */

static bool admits(const struct match *match, const struct name *name, bool has_account,
                   struct error *error)
{
    if (landmarks_find(&ladder_of(match)->landmarks, name->key))
        return fail(error, ERROR_NAME_TAKEN, "On this ladder, %s is a built-in bot.", name->text);
    return has_account || room_refuse_guest(match->room, error);
}

static bool may_play_again(const struct match *match, const struct past_round *round)
{
    return playlist_may_have(ladder_mazes(match), round);
}

static struct room *reopen_table(struct match *match, const json_t *json)
{
    struct bout_host *host = &ladder_of(match)->host;
    struct bout_state state;
    return bout_state_read(host, json, &state) && state.leg_count < SET_LEGS
               ? bout_table(bout_seat(host, &state))
               : NULL;
}

static void ladder_free(struct match *match)
{
    struct ladder *ladder = ladder_of(match);
    timer_cancel(ladder->timers, &ladder->pairing_timer);
    landmarks_release(&ladder->landmarks);
    playlist_free(ladder->host.playlist);
    LIST_EACH (struct rung, rung, &ladder->rungs, link)
        rung_free(ladder, rung);
    free(ladder);
}

static const struct match_kind kind = {
    .name = "ladder",
    .gives_way = true,
    .outlasts_restart = true,
    .review_hall = review_hall,
    .room_closed = ladder_free,
    .has_played_out = match_has_played_its_rounds,
    .may_play_again = may_play_again,
    .admits = admits,
    .player_arrived = away_note_arrival,
    .take_news = away_take_news,
    .reopen_table = reopen_table,
};

struct room *ladder_start(struct lobby *lobby, const struct room_plan *plan, struct rules rules,
                          struct playlist *playlist, const char *landmarks, struct error *error)
{
    rules.guests = false;
    bool is_playable = bout_rules_settle(&rules, error) && playlist_suits(playlist, &rules, error);
    struct ladder *ladder = allocate(sizeof *ladder);
    *ladder = (struct ladder){
        .match = {.kind = &kind, .rules = rules},
        .host = {.name = "ladder",
                 .playlist = playlist,
                 .rules = rules,
                 .silence_words = "silence, and is not paired again until it sends a move.",
                 .go_on = go_on,
                 .bout_closed = bout_closed},
        .timers = lobby->timers,
        .is_loaded = plan->annex_key != NULL};
    /* Else it would play the mazes that the hall plays. */
    if (plan->annex_key)
        *ladder->host.rules.seed = '\0';
    if (is_playable &&
        landmarks_read(&ladder->landmarks, plan->annex_key ? NULL : landmarks,
                       (enum mode_id)rules.mode, error) &&
        (ladder->host.hall = lobby_open(lobby, plan, &ladder->match, error)))
        return ladder->host.hall;
    ladder_free(&ladder->match);
    return NULL;
}

bool ladder_reconfigure(struct match *match, struct rules rules, struct playlist *playlist)
{
    struct bout_host *host = &ladder_of(match)->host;
    rules.guests = false;
    bout_rules_settle(&rules, &(struct error){0});
    bool has_changed = rules_differ(&rules, &match->rules) ||
                       strcmp(playlist_id(playlist), playlist_id(host->playlist)) != 0;
    playlist_free(has_changed ? host->playlist : playlist);
    if (!has_changed)
        return false;
    bool has_same_seed = strcmp(rules.seed, match->rules.seed) == 0;
    match->rules = rules;
    /* The host's may have been moved on at the start. */
    if (has_same_seed || room_is_annex(match->room))
        memcpy(rules.seed, host->rules.seed, sizeof rules.seed);
    host->rules = rules;
    host->playlist = playlist;
    room_review(match->room);
    return true;
}

const struct match *room_ladder(const struct room *room)
{
    const struct match *match = room_match(room);
    while (match && match->kind != &kind)
        match = match->interrupted;
    return match;
}

struct playlist *ladder_mazes(const struct match *ladder)
{
    return ladder_of(ladder)->host.playlist;
}

void ladders_forget_player(struct lobby *lobby, const struct name *name)
{
    for (struct room *room = lobby_next(lobby, NULL); room; room = lobby_next(lobby, room)) {
        struct ladder *ladder = room_ladder(room) ? ladder_of(room_ladder(room)) : NULL;
        struct rung *rung =
            ladder ? INDEX_FIND(&ladder->by_key, name->key, struct rung, name.key) : NULL;
        if (rung && !rung->contender.is_landmark)
            rung_free(ladder, rung);
    }
}

/* Storage */

static void take_rating(void *context, const struct name *name, struct rating rating)
{
    rung_of(context, name)->contender.rating = rating;
}

static bool load(struct ladder *ladder, struct storage *storage, struct error *error)
{
    struct landmark_record landmarks[MOST_LANDMARKS];
    for (int i = 0; i < ladder->landmarks.count; i++)
        landmarks[i] = (struct landmark_record){.name = ladder->landmarks.all[i].name,
                                                .rating = ladder->landmarks.all[i].rating};
    struct ladder_opening opening = {.board = room_board(ladder->host.hall),
                                     .landmarks = landmarks,
                                     .landmark_count = ladder->landmarks.count,
                                     .take_rating = take_rating,
                                     .context = ladder};
    struct storage_waiter waiter = {0};
    storage_open_ladder(storage, &opening, storage_waiter_completion(&waiter));
    ladder->is_loaded = storage_wait(storage, &waiter, error);
    /* Each result has told its seed, so a restart must not bring those back. */
    char *seed = ladder->host.rules.seed;
    if (*seed && opening.last_match > 0)
        seed_to_text(secret_round_seed(seed, -opening.last_match), seed);
    landmarks_seat(&ladder->landmarks, ladder->host.hall);
    return ladder->is_loaded;
}

bool ladders_load(struct lobby *lobby, struct error *error)
{
    for (struct room *room = lobby_next(lobby, NULL); room; room = lobby_next(lobby, room))
        if (room_ladder(room) && !ladder_of(room_ladder(room))->is_loaded &&
            !load(ladder_of(room_ladder(room)), lobby->storage, error))
            return false;
    return true;
}

struct season_change {
    struct season_end end;
    struct match_reply reply;
};

static void on_season_ended(void *context, struct storage_outcome outcome)
{
    struct season_change *change = context;
    change->reply.send(change->reply.context,
                       outcome.error ? NULL
                                     : json_pack("{ss si si}", "room", change->end.board.room.text,
                                                 "ended_season", change->end.number, "season",
                                                 change->end.number + 1),
                       outcome.error);
    free(change);
}

bool ladder_end_season(struct matches *matches, const struct request *request,
                       struct match_reply reply, struct error *error)
{
    struct room *room =
        lobby_find_any(matches->lobby, request->room ? request->room : LADDER_ROOM, error);
    if (!room || !room_ladder(room))
        return room && fail(error, ERROR_BAD_REQUEST, "Room %s is no ladder.", room_name(room));
    LIST_EACH (struct rung, rung, &ladder_of(room_ladder(room))->rungs, link)
        if (!rung->contender.is_landmark)
            rung->contender.rating = RATING_OF_NEWCOMER;
    struct season_change *change = allocate(sizeof *change);
    *change = (struct season_change){.end.board = room_board(room), .reply = reply};
    log_line(matches->lobby->log, "%s: the host ends the season", room_name(room));
    storage_end_season(matches->lobby->storage, &change->end,
                       (struct completion){.call = on_season_ended, .context = change});
    return true;
}
