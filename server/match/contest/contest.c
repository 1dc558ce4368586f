/* A contest as the match of its room. */
#include "server/match/contest/state.h"

#include "engine/scoring/contest_rules.h"
#include "protocol/rules.h"
#include "server/match/open_play.h"
#include "server/room/control.h"
#include "server/room/hall.h"

#include <limits.h>
#include <stdlib.h>

static struct contest *contest_of(const struct match *match)
{
    return CONTAINER_OF(match, struct contest, match);
}

static struct playlist *mazes_of(const struct contest *contest)
{
    return contest->playlist ? contest->playlist : open_play_mazes(contest->match.interrupted);
}

static void prepare_maze(struct contest *contest, int maze)
{
    playlist_prepare(mazes_of(contest), contest->match.room,
                     secret_round_seed(contest->match.rules.seed, maze));
}

static bool is_ready(const struct match *match)
{
    return playlist_is_ready(mazes_of(contest_of(match)));
}

static void next_round(struct match *match, struct round_plan *plan)
{
    struct contest *contest = contest_of(match);
    playlist_take(mazes_of(contest), plan);
    contest_rules_fit(&match->rules, plan->maze->maze);
    plan->rules = match->rules;
    plan->contest_maze = contest->played + 1;
    plan->contest_mazes = contest->plan.mazes;
    prepare_maze(contest, plan->contest_maze + 1);
}

static bool may_play_again(const struct match *match, const struct past_round *round)
{
    return playlist_may_have(mazes_of(contest_of(match)), round);
}

static bool admits(const struct match *match, const struct name *name, bool has_account,
                   struct error *error)
{
    (void)name;
    return has_account || room_refuse_guest(match->room, error);
}

static void round_ended(struct match *match, const struct round_outcome *outcome,
                        struct round_record *record)
{
    struct contest *contest = contest_of(match);
    if (contest->played + 1 == contest->plan.mazes)
        contest->state = CONTEST_FINISHED;
    record->contest = contest_note_maze(contest, outcome);
    if (contest->state == CONTEST_FINISHED)
        contest_end(contest, CONTEST_FINISHED);
}

static json_t *describe(const struct match *match)
{
    const struct contest *contest = contest_of(match);
    return json_pack("[ii]", contest->number, contest->played);
}

/* Its rules are in its stored plan, and so cannot have changed. */
static bool rewind_to(struct match *match, const struct round_trace *trace)
{
    struct contest *contest = contest_of(match);
    json_t *state = describe(match);
    bool is_this = json_equal(state, trace->state) && playlist_rewind(mazes_of(contest), trace);
    json_decref(state);
    if (is_this && trace->is_over)
        prepare_maze(contest, contest->played + 1);
    else if (is_this)
        playlist_prepare(mazes_of(contest), match->room, trace->seed);
    return is_this;
}

static void drop_mazes(struct match *match)
{
    playlist_free(contest_of(match)->playlist);
    contest_of(match)->playlist = NULL;
}

static const struct match_kind kind = {
    .name = "contest",
    .waits_for_absent = true,
    .outlasts_restart = true,
    .is_ready = is_ready,
    .next_round = next_round,
    .room_closed = drop_mazes,
    .may_play_again = may_play_again,
    .admits = admits,
    .round_ended = round_ended,
    .describe = describe,
    .rewind = rewind_to,
};

struct contest *contest_new(struct matches *matches, int number, json_t *wishes,
                            struct error *error)
{
    struct contest *contest = allocate(sizeof *contest);
    *contest = (struct contest){
        .match.kind = &kind, .matches = matches, .number = number, .state = CONTEST_RUNNING};
    if (!contest_plan_read(&contest->plan, wishes, error)) {
        contest_free(contest);
        return NULL;
    }
    contest->mazes = allocate((size_t)contest->plan.mazes * sizeof *contest->mazes);
    return contest;
}

void contest_free(struct contest *contest)
{
    if (!contest)
        return;
    playlist_free(contest->playlist);
    contest_forget_scores(contest);
    roster_release(&contest->roster);
    contest_plan_release(&contest->plan);
    free(contest->mazes);
    free(contest);
}

bool contest_check_room(struct contest *contest, const struct room *room, struct error *error)
{
    const struct contest_plan *plan = &contest->plan;
    const char *maze = plan->maze ? plan->maze : mode_usual_maze((enum mode_id)plan->rules.mode);
    if (!plan->uses_room_mazes && !contest->playlist &&
        !(contest->playlist = playlist_named(maze, MAZE_MAX_SIDE, error)))
        return false;
    if (!room_may_be_interrupted(room) || room_is_hall(room))
        return fail(error, ERROR_FORBIDDEN, "Room %s is not free for a contest.", room_name(room));
    return !plan->uses_room_mazes ||
           playlist_suits(open_play_mazes(room_match(room)), &plan->rules, error);
}

void contest_take_room(struct contest *contest, struct room *room)
{
    struct rules *rules = &contest->match.rules;
    *rules = contest->plan.rules;
    /* Players may have seen a maze that the journal lacks, so all but its own are new. */
    if (contest->restarts > 0)
        seed_to_text(secret_round_seed(contest->plan.rules.seed, -contest->restarts), rules->seed);
    if (contest->playlist)
        playlist_prepare(contest->playlist, room,
                         secret_round_seed(rules->seed, contest->played + 1));
    room_announce(room, "A contest begins.");
    match_interrupt(&contest->match, room,
                    "A contest has begun in this room, and it takes no guests.");
}

void contest_end(struct contest *contest, enum contest_state state)
{
    contest->state = state;
    contest_freeze_roster(contest);
    log_line(contest->matches->lobby->log, "contest %d is %s, after %d mazes", contest->number,
             contest_state_name(state), contest->played);
    if (contest->match.room)
        room_announce(contest->match.room, "The contest is over.");
    match_hand_back(&contest->match, "the contest is stopped");
    drop_mazes(&contest->match);
}

static struct room *find_or_open_room(const struct contest *contest, struct error *error)
{
    struct lobby *lobby = contest->matches->lobby;
    struct room *room = lobby_find_any(lobby, contest->plan.room, error);
    return room ? room
                : open_play_start(lobby, &(struct room_plan){.name = contest->plan.room},
                                  rules_default(), playlist_named(NULL, MAZE_MAX_SIDE, error),
                                  error);
}

static bool go_on(struct contest *contest, struct error *error)
{
    struct lobby *lobby = contest->matches->lobby;
    struct room *room = find_or_open_room(contest, error);
    if (!room || !contest_check_room(contest, room, error))
        return false;
    contest->restarts++;
    contest_take_room(contest, room);
    LIST_EACH (struct contestant, contestant, &contest->contestants, link)
        if (contest->played == 0 ||
            contestant->performances[contest->played - 1].state != PERFORMANCE_ABSENT)
            match_expect(&contest->match, &contestant->name);
    log_line(lobby->log, "contest %d goes on in room %s, with maze %d of %d", contest->number,
             contest->plan.room, contest->played + 1, contest->plan.mazes);

    struct contest_record record = contest_record_of(contest);
    struct storage_waiter waiter = {0};
    storage_save_contest(lobby->storage, &record, storage_waiter_completion(&waiter));
    storage_wait(lobby->storage, &waiter, &(struct error){0});
    while (!contest->match.kind->is_ready(&contest->match) && jobs_wait(lobby->jobs))
        continue;
    return true;
}

bool contest_load(struct matches *matches, const json_t *keys, struct error *error)
{
    if (matches->contest_is_starting || contest_has_room(matches->contest))
        return true;
    struct storage_waiter waiter = {0};
    struct contest_query query = {.matches = matches};
    contest_read(&query, INT_MAX, storage_waiter_completion(&waiter));
    bool is_read = storage_wait(matches->lobby->storage, &waiter, error);
    contest_free(is_read ? matches->contest : query.contest);
    if (!is_read)
        return false;
    matches->contest = query.contest;
    const char *room = contest_running_in(matches->contest);
    return !room || !room_is_among(keys, room) || go_on(matches->contest, error);
}

const char *contest_running_in(const struct contest *contest)
{
    return contest_is_running(contest) ? contest->plan.room : NULL;
}

bool contest_has_room(const struct contest *contest)
{
    return contest && contest->match.room;
}

bool contest_stop_is_unsaved(const struct contest *contest)
{
    return contest && contest->stop_is_unsaved;
}

bool contest_is_running(const struct contest *contest)
{
    return contest && contest->state == CONTEST_RUNNING;
}

int contest_number(const struct contest *contest)
{
    return contest ? contest->number : 0;
}
