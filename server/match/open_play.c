#include "server/match/open_play.h"

#include "protocol/rules.h"
#include "server/room/control.h"

#include <assert.h>
#include <stdlib.h>

struct open_play {
    struct match match;
    struct playlist *playlist;
};

static const struct match_kind kind;

static struct open_play *open_play_of(const struct match *match)
{
    assert(match->kind == &kind);
    return CONTAINER_OF(match, struct open_play, match);
}

static void choose_mode(struct rules *rules, bool has_treasures)
{
    if (!RULE_IS_GIVEN(rules, mode))
        rules->mode = has_treasures ? MODE_HUNT : MODE_RACE;
}

static void prepare_next_round(struct open_play *self)
{
    struct room *room = self->match.room;
    playlist_prepare(self->playlist, room,
                     secret_round_seed(self->match.rules.seed, room_round_number(room) + 1));
}

static bool is_ready(const struct match *match)
{
    return playlist_is_ready(open_play_of(match)->playlist);
}

static void next_round(struct match *match, struct round_plan *plan)
{
    playlist_take(open_play_of(match)->playlist, plan);
    choose_mode(&match->rules, plan->maze->maze->treasures > 0);
    plan->rules = match->rules;
    if (!match_has_played_its_rounds(match))
        prepare_next_round(open_play_of(match));
}

static void open_play_free(struct match *match)
{
    playlist_free(open_play_of(match)->playlist);
    free(open_play_of(match));
}

static const struct match_kind kind = {
    .name = "open play",
    .gives_way = true,
    .is_ready = is_ready,
    .next_round = next_round,
    .room_closed = open_play_free,
    .has_played_out = match_has_played_its_rounds,
};

struct room *open_play_start(struct lobby *lobby, const struct room_plan *plan, struct rules rules,
                             struct playlist *playlist, struct error *error)
{
    bool is_playable = rules_settle(&rules, error) && playlist_suits(playlist, &rules, error);
    choose_mode(&rules, playlist_starts_with_treasures(playlist));
    struct open_play *self = allocate(sizeof *self);
    *self = (struct open_play){.match = {.kind = &kind, .rules = rules}, .playlist = playlist};
    if (!is_playable || !lobby_open(lobby, plan, &self->match, error)) {
        open_play_free(&self->match);
        return NULL;
    }
    prepare_next_round(self);
    return self->match.room;
}

bool open_play_load(struct match *match, struct playlist *playlist, struct error *error)
{
    struct room *room = match->room;
    if (match->kind != &kind) {
        playlist_free(playlist);
        return fail(error, ERROR_FORBIDDEN, "A %s's mazes are set when the server starts.",
                    match->kind->name);
    }
    struct open_play *self = open_play_of(match);
    if (room_is_in_last_round(room))
        fail(error, ERROR_FORBIDDEN, "Room %s has no more rounds to start.", room_name(room));
    if (room_is_in_last_round(room) || !playlist_suits(playlist, &match->rules, error)) {
        playlist_free(playlist);
        return false;
    }
    log_line(room_lobby(room)->log, "%s: the host has loaded another maze", room_name(room));
    playlist_free(self->playlist);
    self->playlist = playlist;
    if (room_phase(room) == PHASE_WAITING)
        choose_mode(&match->rules, playlist_starts_with_treasures(playlist));
    prepare_next_round(self);
    room_restart(room);
    return true;
}

struct playlist *open_play_mazes(struct match *match)
{
    return open_play_of(match)->playlist;
}
