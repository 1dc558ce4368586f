#include "server/storage/sql/contests.h"

#include "base/memory.h"
#include "server/storage/sql/database.h"

#include <stdio.h>
#include <string.h>

void store_put_contest(struct store *store, const struct contest_record *contest)
{
    DATABASE_DO(store,
                "INSERT INTO contests VALUES (?, unix_time(), ?, ?, ?, NULL) ON CONFLICT (number) "
                "DO UPDATE SET state = excluded.state, restarts = excluded.restarts",
                "issi", contest->number, contest->plan, contest->state, contest->restarts);
}

bool store_has_contest(struct store *store, int number)
{
    return database_number(
        store, database_query(store, "SELECT 1 FROM contests WHERE number = ?", "i", number));
}

void store_remove_contest(struct store *store, int number)
{
    DATABASE_DO(store, "DELETE FROM contest_scores WHERE contest = ?", "i", number);
    DATABASE_DO(store, "DELETE FROM contests WHERE number = ?", "i", number);
}

bool store_latest_contest(struct store *store, int number, struct contest_record *contest)
{
    struct row *row = database_query(store,
                                     "SELECT number, plan, state, restarts FROM contests "
                                     "WHERE number <= ? ORDER BY number DESC LIMIT 1",
                                     "i", number);
    if (!database_row(store, row))
        return false;
    *contest = (struct contest_record){.number = (int)database_int(row, 0),
                                       .plan = must(strdup(database_text(row, 1))),
                                       .restarts = (int)database_int(row, 3)};
    snprintf(contest->state, sizeof contest->state, "%s", database_text(row, 2));
    database_finish(row);
    return true;
}

void store_add_contest_score(struct store *store, int contest, const struct contest_score *score)
{
    DATABASE_DO(
        store,
        "INSERT INTO contest_scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (contest, maze, name) DO UPDATE SET "
        "(round_key, par, steps, finished, attended, best, sum) = (?4, ?5, ?6, ?7, ?8, ?9, ?10)",
        "iissIIiiii", contest, score->maze, score->name, score->round_key, score->par, score->steps,
        score->finished, score->attended, score->best, score->sum);
}

void store_each_contest_score(struct store *store, int contest,
                              void (*visit)(void *context, const struct contest_score *score),
                              void *context)
{
    struct row *row = database_query(store,
                                     "SELECT maze, par, steps, finished, attended, round_key, "
                                     "name, best, sum FROM contest_scores WHERE contest = ? "
                                     "ORDER BY maze, name",
                                     "i", contest);
    while (database_row(store, row)) {
        struct contest_score score = {.maze = (int)database_int(row, 0),
                                      .par = database_int(row, 1),
                                      .steps = database_int(row, 2),
                                      .finished = database_int(row, 3),
                                      .attended = database_int(row, 4),
                                      .best = (int)database_int(row, 7),
                                      .sum = (int)database_int(row, 8)};
        snprintf(score.round_key, sizeof score.round_key, "%s", database_text(row, 5));
        snprintf(score.name, sizeof score.name, "%s", database_text(row, 6));
        visit(context, &score);
    }
}

void store_put_roster_row(struct store *store, int contest, int place, const struct roster_row *row)
{
    DATABASE_DO(store,
                "INSERT INTO contest_rosters VALUES (?, ?, ?, ?) "
                "ON CONFLICT (contest, name) DO UPDATE SET place = ?3, details = ?4",
                "isis", contest, row->name, place, row->details);
}

void store_each_roster_row(struct store *store, int contest,
                           void (*visit)(void *context, const char *name, const char *details),
                           void *context)
{
    struct row *row = database_query(
        store, "SELECT name, details FROM contest_rosters WHERE contest = ? ORDER BY place", "i",
        contest);
    while (database_row(store, row))
        visit(context, database_text(row, 0), database_text_or_null(row, 1));
}

void store_publish_contest(struct store *store, int contest, const char *table)
{
    DATABASE_DO(store, "UPDATE contests SET published = ? WHERE number = ?", "si", table, contest);
}

char *store_read_published(struct store *store, int contest, int *previous)
{
    char *table = NULL;
    *previous = 0;
    struct row *row = database_query(store,
                                     "SELECT number, published FROM contests WHERE published IS "
                                     "NOT NULL AND number <= ? ORDER BY number DESC LIMIT 2",
                                     "i", contest);
    while (database_row(store, row)) {
        if (table)
            *previous = (int)database_int(row, 0);
        else
            table = must(strdup(database_text(row, 1)));
    }
    return table;
}
