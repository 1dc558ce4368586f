#include "server/match/contest/state.h"

#include "base/random.h"
#include "protocol/rules.h"
#include "server/room/control.h"
#include "server/storage/sqlite/contests.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A copy of what is to be stored, for a disk job. */
struct saving {
    struct job job;
    struct archive *archive;
    struct contest_record record;
    struct contest_score *scores;
    int score_count;
    bool is_saved;
    struct error error;
};

const char *contest_state_name(enum contest_state state)
{
    static const char *const names[] = {[CONTEST_RUNNING] = "running",
                                        [CONTEST_FINISHED] = "finished",
                                        [CONTEST_STOPPED] = "stopped"};
    return names[state];
}

static enum contest_state state_named(const char *name)
{
    enum contest_state state = CONTEST_RUNNING;
    while (state < CONTEST_STOPPED && strcmp(name, contest_state_name(state)) != 0)
        state++;
    return state;
}

struct entrant *contest_find_entrant(const struct contest *contest, const char *key)
{
    return INDEX_FIND(&contest->by_key, key, struct entrant, name.key);
}

static struct entrant *entrant_named(struct contest *contest, const char *text)
{
    struct name name;
    if (!name_parse(text, &name, &(struct error){0}))
        return NULL;
    struct entrant *entrant = contest_find_entrant(contest, name.key);
    if (!entrant) {
        entrant = allocate(sizeof *entrant + (size_t)contest->plan.mazes * sizeof *entrant->marks);
        entrant->name = name;
        list_append(&contest->entrants, &entrant->link);
        index_add(&contest->by_key, entrant->name.key);
    }
    return entrant;
}

/* Takes in a score, whether it has just been played or comes from the store. */
static void note_score(void *context, const struct contest_score *score)
{
    struct contest *contest = context;
    struct entrant *entrant = entrant_named(contest, score->name);
    if (!entrant || score->maze < 1 || score->maze > contest->plan.mazes)
        return;
    struct contest_maze *maze = &contest->mazes[score->maze - 1];
    snprintf(maze->key, sizeof maze->key, "%.*s", ROUND_KEY_SIZE - 1, score->round_key);
    maze->par = score->par;
    contest->played = int_max(contest->played, score->maze);
    struct mark *mark = &entrant->marks[score->maze - 1];
    *mark = (struct mark){score->attended ? MARK_UNFINISHED : MARK_ABSENT, score->steps};
    if (score->finished)
        mark->state = MARK_FINISHED;
}

static void write_saving(struct job *job)
{
    struct saving *saving = CONTAINER_OF(job, struct saving, job);
    struct store *store = saving->archive->store;
    store_begin(store);
    store_put_contest(store, &saving->record);
    for (int i = 0; i < saving->score_count; i++)
        store_add_contest_score(store, saving->record.number, &saving->scores[i]);
    saving->is_saved = store_commit(store, &saving->error);
}

static void on_saved(struct job *job)
{
    struct saving *saving = CONTAINER_OF(job, struct saving, job);
    if (!saving->is_saved)
        log_line(saving->archive->log,
                 "THE CONTEST IS NOT BEING SAVED: %s. Export it before you stop the server.",
                 saving->error.message);
    free(saving->record.plan);
    free(saving->scores);
    free(saving);
}

/* Takes over scores. The disk's queue is in order, so they are stored before the round is told. */
static void save(const struct contest *contest, struct contest_score *scores, int count)
{
    struct saving *saving = allocate(sizeof *saving);
    *saving = (struct saving){{write_saving, on_saved},
                              contest->lobby->archive,
                              {contest->number, must(json_dumps(contest->plan.json, JSON_COMPACT)),
                               .restarts = contest->restarts},
                              scores,
                              count};
    snprintf(saving->record.state, sizeof saving->record.state, "%s",
             contest_state_name(contest->state));
    jobs_submit(contest->lobby->jobs, QUEUE_DISK, &saving->job);
}

static void end(struct contest *contest, enum contest_state state)
{
    contest->state = state;
    log_line(contest->lobby->log, "contest %d is %s, after %d mazes", contest->number,
             contest_state_name(state), contest->played);
    if (contest->series.room)
        room_announce(contest->series.room, "The contest is over.");
    series_end(&contest->series);
}

static void on_round(struct series *series, const struct series_round *round)
{
    struct contest *contest = CONTAINER_OF(series, struct contest, series);
    const struct result *result = round->result;
    struct contest_score *scores = allocate((size_t)result->players * sizeof *scores);
    int maze = contest->played + 1;
    for (int i = 0; i < result->players; i++) {
        const struct standing *row = &result->ranking[i];
        scores[i] = (struct contest_score){maze, result->par, row->steps, row->finished,
                                           round->attended[i]};
        snprintf(scores[i].round_key, sizeof scores[i].round_key, "%s", result->key);
        snprintf(scores[i].name, sizeof scores[i].name, "%s", row->name);
        note_score(contest, &scores[i]);
    }
    if (contest->played == contest->plan.mazes)
        end(contest, CONTEST_FINISHED);
    save(contest, scores, result->players);
}

static struct contest *contest_new(struct lobby *lobby, const struct accounts *accounts, int number,
                                   json_t *wishes, struct error *error)
{
    struct contest *contest = allocate(sizeof *contest);
    *contest = (struct contest){lobby, accounts, .number = number, .state = CONTEST_RUNNING};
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
    series_end(&contest->series);
    LIST_EACH (struct entrant, entrant, &contest->entrants, link) {
        index_remove(&contest->by_key, entrant->name.key);
        free(entrant);
    }
    contest_plan_release(&contest->plan);
    free(contest->mazes);
    free(contest);
}

static bool take_room(struct contest *contest, struct room *room, struct error *error)
{
    const struct contest_plan *plan = &contest->plan;
    struct series *series = &contest->series;
    *series = (struct series){plan->rules,          NULL,    contest->played, plan->mazes,
                              plan->steps_per_tile, on_round};
    /* Players have seen part of the maze that was interrupted, so all from here on are new. */
    if (contest->restarts > 0)
        seed_to_text(secret_round_seed(plan->rules.seed, -contest->restarts), series->rules.seed);
    if (!plan->uses_room_mazes &&
        !(series->playlist = playlist_named(plan->maze, MAZE_MAX_SIDE, error)))
        return false;
    return series_begin(series, room, error);
}

struct contest *contest_start(struct lobby *lobby, const struct accounts *accounts, int number,
                              json_t *wishes, struct error *error)
{
    struct contest *contest = contest_new(lobby, accounts, number, wishes, error);
    struct room *room = contest ? lobby_find_any(lobby, contest->plan.room, error) : NULL;
    if (!room || !take_room(contest, room, error)) {
        contest_free(contest);
        return NULL;
    }
    log_line(lobby->log, "contest %d begins in room %s: %d mazes", number, contest->plan.room,
             contest->plan.mazes);

    /* Maze 0 says who was there at the start, and so who to wait for after a crash in maze 1. */
    struct contest_score *present = allocate((size_t)accounts->all.count * sizeof *present);
    int count = 0;
    LIST_EACH (struct account, account, &accounts->all, link) {
        if (!room_presence_of(room, account->name.key))
            continue;
        memcpy(present[count].name, account->name.text, NAME_SIZE);
        note_score(contest, &present[count++]);
    }
    save(contest, present, count);
    return contest;
}

static bool go_on(struct contest *contest, struct error *error)
{
    struct room *room = lobby_find_any(contest->lobby, contest->plan.room, error);
    if (!room)
        room = lobby_open(contest->lobby,
                          &(struct room_plan){contest->plan.room, NULL, rules_default(),
                                              playlist_named(NULL, MAZE_MAX_SIDE, error)},
                          error);
    contest->restarts++;
    if (!room || !take_room(contest, room, error))
        return false;
    LIST_EACH (struct entrant, entrant, &contest->entrants, link)
        if (contest->played == 0 || entrant->marks[contest->played - 1].state != MARK_ABSENT)
            series_expect(&contest->series, &entrant->name);
    log_line(contest->lobby->log, "contest %d goes on in room %s, with maze %d of %d",
             contest->number, contest->plan.room, contest->played + 1, contest->plan.mazes);
    save(contest, NULL, 0);
    while (jobs_wait(contest->lobby->jobs))
        continue;
    return true;
}

bool contest_read(struct lobby *lobby, const struct accounts *accounts, int number,
                  struct contest **loaded, struct error *error)
{
    struct store *store = lobby->archive->store;
    struct contest_record record = {0};
    store_begin(store);
    bool exists = store_latest_contest(store, number, &record);
    json_t *wishes = exists ? json_loads(record.plan, 0, NULL) : NULL;
    struct contest *contest = *loaded =
        exists ? contest_new(lobby, accounts, record.number, wishes, error) : NULL;
    json_decref(wishes);
    free(record.plan);
    if (contest)
        store_each_contest_score(store, record.number, note_score, contest);
    if (!store_commit(store, error))
        return false;
    if (!contest)
        return !exists;
    contest->restarts = record.restarts;
    contest->state = state_named(record.state);
    return true;
}

bool contest_load(struct lobby *lobby, const struct accounts *accounts, struct contest **loaded,
                  struct error *error)
{
    return contest_read(lobby, accounts, INT_MAX, loaded, error) &&
           (!contest_is_running(*loaded) || go_on(*loaded, error));
}

void contest_stop(struct contest *contest)
{
    end(contest, CONTEST_STOPPED);
    save(contest, NULL, 0);
}

bool contest_is_running(const struct contest *contest)
{
    return contest && contest->state == CONTEST_RUNNING;
}

int contest_number(const struct contest *contest)
{
    return contest ? contest->number : 0;
}
