/* The one door to all that lasts: accounts, results, matches of every kind, and replays.
 *
 * An operation never waits. It is done in its owner's turn, whole or not at all, on another thread,
 * and ends with one call of its completion on the game thread. It borrows its arguments until then,
 * unless it says that it copies them.
 *
 * Writes have one thread, guests' reads a second, and the host's reads a third. A read sees all
 * whose completion has been called, and the host's also all that the host submitted before it. */
#ifndef STORAGE_STORAGE_H
#define STORAGE_STORAGE_H

#include "base/jobs.h"
#include "base/log.h"
#include "server/storage/records.h"

#include <stdio.h>

struct storage;

struct storage_outcome {
    const struct error *error; /* NULL if it was done */
    bool is_durable; /* and what it wrote is safe on disk, which it is not with no folder */
};

struct completion {
    void (*call)(void *context, struct storage_outcome outcome); /* may be NULL */
    void *context;
    job_owner owner;
    /* May be NULL. Asked on any thread: a read is called off, and fails, once this is false. */
    bool (*is_awaited)(const void *context);
};

struct storage_plan {
    const char *folder;   /* "off" keeps only accounts, contests and leaderboards, and in memory */
    const char *database; /* a URL, or NULL. With it, the folder is only a scratch place. */
    int port;             /* whose usual folder is taken if folder is NULL */
    int tls_port;         /* by which maze admin finds that folder too; or 0 */
    int64_t replay_cap;   /* in bytes */
    struct jobs *jobs;
    struct log *log;
};

/* Locks the folder, makes or upgrades its database, and tidies up after a crash. Adds a line to
 * remarks for whatever the host has to know, such as why it returns NULL. */
struct storage *storage_open(const struct storage_plan *plan, struct buffer *remarks);
/* Before the last jobs are waited for: saves that wait for the database get one more try. Accepts
 * NULL. */
void storage_stop_retrying(struct storage *storage);
/* No operation may be under way. Accepts NULL. */
void storage_close(struct storage *storage);

enum storage_state {
    STORAGE_OFF,
    STORAGE_OK,
    STORAGE_FAILING, /* the latest round was not saved, or the database is away */
};

enum storage_state storage_state(const struct storage *storage); /* accepts NULL */
const char *storage_folder(const struct storage *storage);       /* to show; NULL if it is off */
bool storage_is_shared(const struct storage *storage);           /* with --database; accepts NULL */
const char *storage_node_secret(const struct storage *storage);  /* NULL unless it is shared */
const char *storage_admin_token(const struct storage *storage);  /* NULL if there is no admin */
/* Why a save is late, as a clause that anybody may see. One that has failed says why in its error.
 */
const char *storage_delay(const struct storage *storage);

/* For start-up, when waiting does no harm: give an operation the completion of a zeroed waiter,
 * and then wait for it. */
struct storage_waiter {
    bool is_done, has_failed;
    struct error error;
};

struct completion storage_waiter_completion(struct storage_waiter *waiter);
bool storage_wait(struct storage *storage, struct storage_waiter *waiter, struct error *error);

/* Rounds: saving.c */

struct recording;
struct pending_save;

/* Saves the result, the replay, the leaderboard and what its match makes of it: the rows in
 * one transaction. With no recording, only the last. Takes over recording, and copies round. What
 * it returns lasts until done. */
struct pending_save *storage_save_round(struct storage *storage, struct recording *recording,
                                        const struct round_record *round, struct completion done);
/* It is still saved, but its completion is not called. Accepts NULL. */
void storage_stop_waiting(struct pending_save *save);

/* Adds the contest, or brings it up to date, in its turn among the rounds. Copies contest. */
void storage_save_contest(struct storage *storage, const struct contest_record *contest,
                          struct completion done);

void storage_save_cup(struct storage *storage, const struct cup_record *cup,
                      struct completion done); /* likewise */

#define CONTEST_IS_RUNNING "A contest is running already. Stop it first."
#define CUP_IS_RUNNING "A cup is running already. Stop it first."

/* beginnings.c: the same for a new one, whose strings and scores they borrow. They fail with
 * ERROR_FORBIDDEN if another node has taken its number. */
void storage_add_contest(struct storage *storage, const struct contest_record *contest,
                         struct completion done);
void storage_add_cup(struct storage *storage, const struct cup_record *cup, struct completion done);

/* Accounts: accounts.c */

/* Adds each, or replaces its token and details. It fails with ERROR_NAME_TAKEN if another node has
 * made one that is_new. */
void storage_save_accounts(struct storage *storage, const struct account_record *accounts,
                           size_t count, struct completion done);
/* The oldest first. */
void storage_read_accounts(struct storage *storage, struct account_reader reader,
                           struct completion done);

void storage_read_register(struct storage *storage, struct register_query *query,
                           struct completion done);

/* deletion.c: the account and all that is stored about it, which docs/reference/maze-admin.md
 * lists. Nothing that names it may be submitted meanwhile. Replays go first, one by one, so only
 * the rest is whole or not at all. After a failure it can be tried again. */
void storage_delete_account(struct storage *storage, struct account_deletion *deletion,
                            struct completion done);

/* Bans: bans.c */

/* Adds it, or replaces its reason. */
void storage_save_ban(struct storage *storage, const struct ban_record *ban,
                      struct completion done);
void storage_remove_ban(struct storage *storage, const struct ban_record *ban,
                        struct completion done);
void storage_read_bans(struct storage *storage, struct ban_reader reader, struct completion done);

/* Contests: contests.c */

/* The latest that is not later than number. If there is none, reader is not called. */
void storage_read_contest(struct storage *storage, int number, struct contest_reader reader,
                          struct completion done);
/* For one that was saved, and then could not begin. */
void storage_remove_contest(struct storage *storage, int number, struct completion done);
/* table is the JSON that anybody may see; NULL withdraws it. */
void storage_publish_contest(struct storage *storage, int number, const char *table,
                             struct completion done);

struct published_query {
    int number; /* the latest up to this one */
    int offset;
    /* The result, which is the caller's: a page of the table, which is empty if none is published.
     */
    json_t *fields;
};

void storage_read_published(struct storage *storage, struct published_query *query,
                            struct completion done);

/* Ladders and cups: ladders.c */

/* Begins its first season, unless it has had one. */
void storage_open_ladder(struct storage *storage, struct ladder_opening *opening,
                         struct completion done);
/* And begins the next, with only the landmarks. */
void storage_end_season(struct storage *storage, struct season_end *end, struct completion done);
void storage_read_ladder(struct storage *storage, struct ladder_query *query,
                         struct completion done);
/* The latest that is not later than number. If there is none, reader is not called. */
void storage_read_cup(struct storage *storage, int number, struct cup_reader reader,
                      struct completion done);

/* What has been played: history.c */

struct scores_query {
    struct board board, preferred; /* as in a rounds_query */
    int offset;
    bool is_by_contested; /* wins, and not by all */
    /* Results, best first. */
    struct page page;
    struct score_row rows[PAGE_MAX];
};

void storage_read_scores(struct storage *storage, struct scores_query *query,
                         struct completion done);

void storage_read_rounds(struct storage *storage, struct rounds_query *query,
                         struct completion done);
/* The error of a key that leads to no replay. Returns false. */
bool storage_no_such_replay(struct error *error);

/* Replays: replay_reading.c. These ask nobody's leave. */

/* Sets *file to a descriptor for reading, or -1. The caller closes it, after an error too. */
void storage_fetch_replay(struct storage *storage, const char *key, int *file,
                          struct completion done);
/* The same for a job of QUEUE_EXPORTS, which can wait; -1 with errno set. */
int storage_open_replay(const struct storage *storage, const char *key);

/* Files for the host: exports.c. Both need a folder, and set *file, which has no name. Unless
 * that is NULL the caller closes it, after an error too. */

/* A whole copy of the database. */
void storage_back_up(struct storage *storage, FILE **file, struct completion done);
/* A row of CSV for each player of each round, oldest first. An empty room_key means every room.
 * Guests' rooms of that name are meant only if the host's is not open and has had no round. */
void storage_export(struct storage *storage, const char *room_key, bool is_hosts_open, FILE **file,
                    struct completion done);

#endif
