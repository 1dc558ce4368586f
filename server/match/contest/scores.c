/* Who scored what in a contest, and how that goes to storage and comes back. */
#include "server/match/contest/state.h"

#include "server/room/room.h"

#include <stdlib.h>
#include <string.h>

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

struct contestant *contest_find_contestant(const struct contest *contest, const char *key)
{
    return INDEX_FIND(&contest->by_key, key, struct contestant, name.key);
}

static struct contestant *contestant_named(struct contest *contest, const char *text)
{
    struct name name;
    if (!name_parse(text, &name, &(struct error){0}))
        return NULL;
    struct contestant *contestant = contest_find_contestant(contest, name.key);
    if (!contestant) {
        contestant = allocate(sizeof *contestant +
                              (size_t)contest->plan.mazes * sizeof *contestant->performances);
        contestant->name = name;
        list_append(&contest->contestants, &contestant->link);
        index_add(&contest->by_key, contestant->name.key);
    }
    return contestant;
}

void contest_forget_scores(struct contest *contest)
{
    LIST_EACH (struct contestant, contestant, &contest->contestants, link) {
        index_remove(&contest->by_key, contestant->name.key);
        free(contestant);
    }
    free(contest->new_scores);
}

/* Takes in a score, whether it has just been played or comes from storage. */
static void note_score(struct contest *contest, const struct contest_score *score)
{
    struct contestant *contestant = contestant_named(contest, score->name);
    if (!contestant || score->maze < 1 || score->maze > contest->plan.mazes)
        return;
    struct contest_maze *maze = &contest->mazes[score->maze - 1];
    snprintf(maze->key, sizeof maze->key, "%s", score->round_key);
    enum mode_id mode = (enum mode_id)contest->plan.rules.mode;
    maze->yardstick =
        (struct yardstick){.mode = mode, .value = mode == MODE_EMBERS ? score->best : score->par};
    contest->played = int_max(contest->played, score->maze);
    contestant->performances[score->maze - 1] =
        (struct performance){.state = !score->attended  ? PERFORMANCE_ABSENT
                                      : score->finished ? PERFORMANCE_FINISHED
                                                        : PERFORMANCE_UNFINISHED,
                             .steps = score->steps,
                             .sum = score->sum};
}

struct contest_record contest_record_of(const struct contest *contest)
{
    struct contest_record record = {.number = contest->number,
                                    .plan = contest->plan.text,
                                    .restarts = contest->restarts,
                                    .roster = contest->roster.rows,
                                    .roster_count = (int)contest->roster.count};
    snprintf(record.state, sizeof record.state, "%s", contest_state_name(contest->state));
    return record;
}

/* Takes over scores. */
static struct contest_record note_scores(struct contest *contest, struct contest_score *scores,
                                         int count)
{
    for (int i = 0; i < count; i++)
        note_score(contest, &scores[i]);
    /* Only now, since somebody may have played in the last maze alone. */
    if (contest->state == CONTEST_FINISHED)
        contest_freeze_roster(contest);
    free(contest->new_scores);
    contest->new_scores = scores;
    struct contest_record record = contest_record_of(contest);
    record.scores = scores;
    record.score_count = count;
    return record;
}

/* Maze 0 says who was there at the start, and so who to wait for after a crash in maze 1. */
struct contest_record contest_note_start(struct contest *contest, const struct room *room)
{
    const struct accounts *accounts = contest->matches->accounts;
    struct contest_score *present = allocate((size_t)accounts->all.count * sizeof *present);
    int count = 0;
    LIST_EACH (struct account, account, &accounts->all, link)
        if (room_presence_of(room, account->name.key))
            memcpy(present[count++].name, account->name.text, NAME_SIZE);
    return note_scores(contest, present, count);
}

struct contest_record contest_note_maze(struct contest *contest,
                                        const struct round_outcome *outcome)
{
    const struct result *result = outcome->result;
    struct contest_score *scores = allocate((size_t)result->players * sizeof *scores);
    for (int i = 0; i < result->players; i++) {
        const struct standing *row = &result->ranking[i];
        scores[i] = (struct contest_score){.maze = contest->played + 1,
                                           .par = result->par,
                                           .best = result->best,
                                           .steps = row->steps,
                                           .sum = result->has_best ? row->score : 0,
                                           .finished = row->finished,
                                           .attended = outcome->attended[i]};
        snprintf(scores[i].round_key, sizeof scores[i].round_key, "%s", result->key);
        snprintf(scores[i].name, sizeof scores[i].name, "%s", row->name);
    }
    return note_scores(contest, scores, result->players);
}

static bool on_stored_contest(void *context, const struct contest_record *record,
                              struct error *error)
{
    struct contest_query *query = context;
    json_t *wishes = json_loads(record->plan, 0, NULL);
    query->contest = contest_new(query->matches, record->number, wishes, error);
    json_decref(wishes);
    if (!query->contest)
        return false;
    query->contest->restarts = record->restarts;
    query->contest->state = state_named(record->state);
    return true;
}

static void on_stored_score(void *context, const struct contest_score *score)
{
    note_score(((struct contest_query *)context)->contest, score);
}

static void on_stored_roster_row(void *context, const char *name, const char *details)
{
    roster_add(&((struct contest_query *)context)->contest->roster, name, details);
}

void contest_read(struct contest_query *query, int number, struct completion done)
{
    struct contest_reader reader = {.contest = on_stored_contest,
                                    .score = on_stored_score,
                                    .roster_row = on_stored_roster_row,
                                    .context = query};
    storage_read_contest(query->matches->lobby->storage, number, reader, done);
}
