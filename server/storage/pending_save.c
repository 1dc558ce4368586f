#include "server/storage/pending_save.h"

#include "server/storage/saving.h"
#include "server/storage/sql/contests.h"
#include "server/storage/sql/ladders.h"
#include "server/storage/sql/records.h"
#include "server/storage/state.h"

#include <stdlib.h>
#include <string.h>

static void add_string(struct buffer *strings, const char *text)
{
    buffer_add(strings, text, strlen(text) + 1);
}

static const char *next_string(const char *string)
{
    return string + strlen(string) + 1;
}

/* The round may be gone before the disk gets to it. */
static void copy_result(struct result *result, struct buffer *strings)
{
    add_string(strings, result->key);
    add_string(strings, result->seed);
    for (int i = 0; i < result->players; i++)
        add_string(strings, result->ranking[i].name);

    struct standing *ranking = allocate((size_t)result->players * sizeof *ranking);
    result->key = strings->bytes;
    const char *string = result->seed = next_string(result->key);
    for (int i = 0; i < result->players; i++) {
        ranking[i] = result->ranking[i];
        ranking[i].name = string = next_string(string);
    }
    result->ranking = ranking;
}

static struct roster_row *copy_roster(const struct roster_row *rows, int count)
{
    struct roster_row *copy = count > 0 ? allocate((size_t)count * sizeof *copy) : NULL;
    for (int i = 0; i < count; i++) {
        copy[i] = rows[i];
        copy[i].details = rows[i].details ? must(strdup(rows[i].details)) : NULL;
    }
    return copy;
}

static void copy_contest(struct contest_record *contest)
{
    size_t size = (size_t)contest->score_count * sizeof *contest->scores;
    contest->plan = must(strdup(contest->plan));
    contest->scores = size > 0 ? memcpy(allocate(size), contest->scores, size) : NULL;
    contest->roster = copy_roster(contest->roster, contest->roster_count);
}

struct pending_save *pending_save_new(struct recording *recording, const struct round_record *round,
                                      struct completion done)
{
    struct pending_save *save = allocate(sizeof *save);
    *save = (struct pending_save){.done = done, .recording = recording, .round = *round};
    if (recording)
        copy_result(&save->round.result, &save->strings);
    if (round->contest.number > 0)
        copy_contest(&save->round.contest);
    save->round.cup.plan = round->cup.plan ? must(strdup(round->cup.plan)) : NULL;
    save->round.cup.match = round->cup.match ? must(strdup(round->cup.match)) : NULL;
    return save;
}

bool pending_save_has_grades(const struct pending_save *save)
{
    return save->round.contest.score_count > 0 && (save->recording || save->is_retry);
}

struct pending_save *pending_save_retry(const struct pending_save *save)
{
    struct pending_save *retry = pending_save_new(
        NULL, &(struct round_record){.contest = save->round.contest}, (struct completion){0});
    retry->is_retry = true;
    retry->fence = save->fence;
    return retry;
}

void pending_save_free(struct pending_save *save)
{
    recording_free(save->recording);
    buffer_clear(&save->strings);
    buffer_clear(&save->round.journal.changes);
    free((void *)save->round.result.ranking);
    free((void *)save->round.cup.plan);
    free((void *)save->round.cup.match);
    free((void *)save->round.contest.plan);
    free((void *)save->round.contest.scores);
    for (int i = 0; i < save->round.contest.roster_count; i++)
        free(save->round.contest.roster[i].details);
    free((void *)save->round.contest.roster);
    free(save);
}

bool pending_save_needs_lock(const struct pending_save *save)
{
    const struct round_record *round = &save->round;
    return save->recording || round->contest.number > 0 || round->cup.number > 0 ||
           round->match.is_rated;
}

void pending_save_write_rows(const struct pending_save *save, struct store *store)
{
    const struct contest_record *contest = &save->round.contest;
    /* A later state may be stored by now, unless this is the last, which alone has a roster. */
    if (contest->number > 0 && (!save->is_retry || contest->roster_count > 0))
        store_put_contest(store, contest);
    for (int i = 0; i < contest->score_count; i++)
        store_add_contest_score(store, contest->number, &contest->scores[i]);
    for (int i = 0; i < contest->roster_count; i++)
        store_put_roster_row(store, contest->number, i, &contest->roster[i]);
    if (save->round.cup.number > 0)
        store_put_cup(store, &save->round.cup);
    if (save->round.match.is_rated)
        store_add_match(store, &save->round.board, &save->round.match);
    if (save->recording)
        store_add_round(store, &save->round, save->replay_bytes);
    journal_page_write(&save->round.journal, store);
}
