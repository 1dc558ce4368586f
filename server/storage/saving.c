/* Rounds, matches and journals on their way to the disk. They go in order, so that an older state
 * never overwrites a newer. All that wait share one commit, and so one wait for the disk.
 *
 * Guests' rooms have a lane of their own. Its replays are synced on another thread and its commits
 * are small, so a result of the host's waits for one short transaction at most.
 *
 * While a shared database is away, commits are held in their lane, and sent again in order. */
#include "server/storage/saving.h"

#include "server/storage/journal.h"
#include "server/storage/pending_save.h"
#include "server/storage/recording.h"
#include "server/storage/sql/leases.h"
#include "server/storage/sql/replay_chunks.h"
#include "server/storage/sql/sharing.h"
#include "server/storage/state.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    DOUBTFUL_MOST_BYTES = 4096,
    GUESTS_COMMIT_BYTES = 256 * 1024,
    BYTES_PER_ROW = 256,        /* of a result, as measured against a journal's text */
    BYTES_PER_REPLAY = 8192,    /* likewise */
    GUESTS_WAITING_MOST = 8192, /* past this their replays are given up, which drains the lane */
    HELD_MOST_BYTES = 2 * BACKLOG_MOST_BYTES, /* of a lane's journal and results together */
};

struct lane {
    struct list waiting;
    struct list commits; /* under way or held, in order */
    int64_t backlog;
    int64_t weight; /* of all its saves, wherever they are */
    int64_t commits_begun;
    int64_t commits_ended; /* the writer's own */
};

struct saving {
    struct storage *storage;
    struct lane hosts, guests;
    struct list retries;         /* contests' mazes, which go with the host's next commit */
    struct buffer doubtful_keys; /* the writer's own: see set_aside */
    bool is_stopping;
};

struct commit {
    struct job job;
    struct saving *saving;
    struct lane *lane;
    struct link link;
    int64_t number; /* in its lane, from 0 */
    int64_t fence;  /* of all its saves */
    struct list saves;
    bool is_held, is_last_try;

    /* The writer's, while it is under way. */
    enum {
        COMMIT_DONE,
        COMMIT_FAILED,
        COMMIT_AWAY,
        COMMIT_OUT_OF_TURN
    } outcome;
    struct receipt receipt;
    struct error error;
};

static struct lane *lane_of(struct saving *saving, bool is_guests)
{
    return is_guests ? &saving->guests : &saving->hosts;
}

struct saving *saving_new(struct storage *storage)
{
    struct saving *saving = allocate(sizeof *saving);
    saving->storage = storage;
    return saving;
}

void saving_free(struct saving *saving)
{
    if (!saving)
        return;
    LIST_EACH (struct pending_save, save, &saving->retries, link)
        pending_save_free(save);
    buffer_clear(&saving->doubtful_keys);
    free(saving);
}

int64_t *saving_backlog(struct saving *saving, bool is_guests)
{
    return &lane_of(saving, is_guests)->backlog;
}

/* On the disk's threads */

static void write_replays(struct job *job)
{
    struct commit *commit = CONTAINER_OF(job, struct commit, job);
    struct storage *storage = commit->saving->storage;
    bool has_any = false;
    LIST_EACH (struct pending_save, save, &commit->saves, link) {
        if (!save->recording || !storage->data.path)
            continue;
        save->replay_problem =
            recording_write_end(save->recording, &save->round.result, &save->replay_bytes);
        has_any = true;
    }
    int problem = has_any ? replay_folder_sync(&storage->replays) : 0;
    LIST_EACH (struct pending_save, save, &commit->saves, link)
        if (save->recording && !save->replay_problem)
            save->replay_problem = problem;
}

/* A commit whose sync has failed may yet be found whole after a crash. Until a later one has taken
 * its place, its replays stay where the next start would look for them. */
static void set_aside(struct saving *saving, const char *key)
{
    if (saving->doubtful_keys.length < DOUBTFUL_MOST_BYTES)
        buffer_add(&saving->doubtful_keys, key, strlen(key) + 1);
    else
        replay_folder_discard(&saving->storage->replays, key);
}

static void discard_doubtful(struct saving *saving)
{
    for (struct buffer *keys = &saving->doubtful_keys; keys->length > 0;
         buffer_take(keys, strlen(keys->bytes) + 1))
        replay_folder_discard(&saving->storage->replays, keys->bytes);
}

static void keep_replays(struct commit *commit)
{
    struct replay_folder *replays = &commit->saving->storage->replays;
    bool is_committed = commit->outcome == COMMIT_DONE;
    int64_t added = 0;
    if (is_committed)
        discard_doubtful(commit->saving);
    LIST_EACH (struct pending_save, save, &commit->saves, link) {
        if (!save->recording)
            continue;
        if (save->replay_bytes == 0 || store_is_shared(replays->store))
            replay_folder_discard(replays, save->round.result.key);
        else if (!is_committed)
            set_aside(commit->saving, save->round.result.key);
        else if (!replay_folder_keep(replays, save->round.result.key))
            save->replay_problem = errno;
        added += is_committed ? save->replay_bytes : 0;
    }
    replay_folder_prune(replays, added);
}

static void put_replay(const struct replay_folder *replays, struct pending_save *save)
{
    const char *key = save->round.result.key;
    char *path = replay_folder_growing_path(replays, key);
    if (!store_put_replay(replays->store, key, path)) {
        save->replay_problem = errno;
        save->replay_bytes = 0;
    }
    free(path);
}

static void write_saves(struct commit *commit, struct store *store)
{
    bool needs_lock = false;
    LIST_EACH (struct pending_save, save, &commit->saves, link)
        needs_lock |= pending_save_needs_lock(save);
    if (needs_lock)
        store_lock(store);
    store_check_fence(store, commit->fence);
    LIST_EACH (struct pending_save, save, &commit->saves, link) {
        if (save->replay_bytes > 0 && store_is_shared(store))
            put_replay(&commit->saving->storage->replays, save);
        pending_save_write_rows(save, store);
    }
}

/* An earlier try may have worked, and only its answer been lost. */
static bool transact(struct commit *commit, struct store *store)
{
    store_begin(store);
    if (store_honours(store, &commit->receipt)) {
        store_commit(store, &commit->error);
        return true;
    }
    write_saves(commit, store);
    store_sign(store, &commit->receipt);
    return store_commit(store, &commit->error);
}

static void write_rows(struct job *job)
{
    struct commit *commit = CONTAINER_OF(job, struct commit, job);
    const struct data_folder *data = &commit->saving->storage->data;
    commit->outcome = COMMIT_OUT_OF_TURN;
    if (commit->number != commit->lane->commits_ended)
        return;
    commit->outcome = transact(commit, data->store)                        ? COMMIT_DONE
                      : store_is_away(data->store) && !commit->is_last_try ? COMMIT_AWAY
                                                                           : COMMIT_FAILED;
    if (commit->outcome == COMMIT_AWAY)
        return;
    commit->lane->commits_ended++;
    if (data->path)
        keep_replays(commit);
}

static void run_commit(struct job *job)
{
    write_replays(job);
    write_rows(job);
}

/* On the game's */

static void tell_host(struct storage *storage, const struct error *trouble)
{
    if (trouble && !storage->is_failing)
        log_line(storage->log, "RESULTS ARE NOT BEING SAVED: %s. Play goes on.", trouble->message);
    else if (!trouble && storage->is_failing)
        log_line(storage->log, "results are being saved again");
    storage->is_failing = trouble != NULL;
}

static const char *describe(int replay_problem)
{
    return replay_problem == EBUSY ? "replays come faster than the disk takes them"
           : replay_problem == EFBIG
               ? "the replay is larger than a file may be, or than --replay-cap"
               : strerror(replay_problem);
}

static int64_t weight_of(const struct pending_save *save)
{
    return save->round.journal.changes.length +
           (save->recording ? BYTES_PER_REPLAY + (int64_t)save->round.result.players * BYTES_PER_ROW
                            : 0);
}

/* Frees the save. failure is NULL if it was committed. */
static void complete(struct saving *saving, struct pending_save *save, const struct error *failure)
{
    struct storage *storage = saving->storage;
    struct lane *lane = lane_of(saving, save->round.is_guests);
    struct error replay_error;
    struct storage_outcome outcome = {.error = failure};
    if (failure && save->round.contest.number > 0 && !save->is_retry)
        log_line(storage->log,
                 "THE CONTEST IS NOT BEING SAVED: %s. Export it before you stop the server.",
                 failure->message);
    if (!failure && save->replay_problem) {
        fail(&replay_error, ERROR_UNAVAILABLE, "%s", describe(save->replay_problem));
        outcome.error = &replay_error;
    }
    outcome.is_durable = storage->data.path && !outcome.error;
    /* A guest's replay may have been given up while the disk is well. */
    if (save->recording && !(save->round.is_guests && !failure && outcome.error))
        tell_host(storage, outcome.error);
    const struct journal_page *page = &save->round.journal;
    lane->backlog -= page->changes.length;
    lane->weight -= weight_of(save);
    if (failure && page->lost && save->fence == storage->fence)
        page->lost(page->context, page->room);
    if (save->done.call)
        save->done.call(save->done.context, outcome);
    pending_save_free(save);
}

static void start_commit(struct saving *saving, struct lane *lane);
static void on_committed(struct job *job);

static void send_rows(struct commit *commit)
{
    commit->job = (struct job){.run = write_rows, .done = on_committed};
    if (commit->lane == &commit->saving->guests)
        commit->job.owner = job_owner_at("guests' rooms");
    jobs_submit(commit->saving->storage->jobs, QUEUE_DISK, &commit->job);
}

/* A lane that is full gives up its oldest, as it would on a failing disk. */
static void send_held(struct saving *saving, struct lane *lane)
{
    LIST_EACH (struct commit, commit, &lane->commits, link) {
        if (!commit->is_held)
            continue;
        commit->is_held = false;
        commit->is_last_try = saving->is_stopping || lane->weight > HELD_MOST_BYTES;
        send_rows(commit);
    }
}

/* A result's round has its own patience. Whoever waits for any other save is told at once. */
static void take_impatient(struct list *saves, struct list *impatient)
{
    LIST_EACH (struct pending_save, save, saves, link) {
        if (save->recording || !save->done.call)
            continue;
        list_remove(saves, &save->link);
        list_append(impatient, &save->link);
    }
}

static void refuse_impatient(struct saving *saving, struct lane *lane)
{
    struct list impatient = {0};
    LIST_EACH (struct commit, commit, &lane->commits, link)
        if (commit->is_held)
            take_impatient(&commit->saves, &impatient);
    take_impatient(&lane->waiting, &impatient);
    LIST_EACH (struct pending_save, save, &impatient, link)
        complete(saving, save, &(struct error){ERROR_UNAVAILABLE, .message = DATABASE_IS_AWAY});
}

static void hold(struct commit *commit)
{
    struct saving *saving = commit->saving;
    commit->is_held = true;
    if (commit->outcome == COMMIT_AWAY) {
        storage_note_away(saving->storage, &commit->error);
        refuse_impatient(saving, commit->lane);
    }
    bool is_next = commit == LIST_HEAD_OF(&commit->lane->commits, struct commit, link);
    if (saving->is_stopping || (is_next && commit->outcome == COMMIT_OUT_OF_TURN))
        send_held(saving, commit->lane);
}

static void on_committed(struct job *job)
{
    struct commit *commit = CONTAINER_OF(job, struct commit, job);
    struct saving *saving = commit->saving;
    struct lane *lane = commit->lane;
    storage_log_repairs(saving->storage);
    if (commit->outcome == COMMIT_AWAY || commit->outcome == COMMIT_OUT_OF_TURN) {
        hold(commit);
        return;
    }
    const struct error *failure = commit->outcome == COMMIT_DONE ? NULL : &commit->error;
    if (!failure)
        storage_note_back(saving->storage);
    LIST_EACH (struct pending_save, save, &commit->saves, link) {
        list_remove(&commit->saves, &save->link);
        if (failure && pending_save_has_grades(save))
            list_append(&saving->retries, &pending_save_retry(save)->link);
        complete(saving, save, failure);
    }
    list_remove(&lane->commits, &commit->link);
    free(commit);
    send_held(saving, lane);
    if (!failure)
        send_held(saving, lane_of(saving, lane == &saving->hosts));
    if (lane->commits.count == 0)
        start_commit(saving, lane);
}

static void on_replays_written(struct job *job)
{
    send_rows(CONTAINER_OF(job, struct commit, job));
}

static void start_commit(struct saving *saving, struct lane *lane)
{
    if (lane->waiting.count == 0)
        return;
    bool is_guests = lane == &saving->guests;
    struct commit *commit = allocate(sizeof *commit);
    *commit =
        (struct commit){.saving = saving,
                        .lane = lane,
                        .number = lane->commits_begun++,
                        .fence = LIST_HEAD_OF(&lane->waiting, struct pending_save, link)->fence,
                        .receipt.series = is_guests ? "guests" : "hosts"};
    if (!is_guests)
        LIST_EACH (struct pending_save, save, &saving->retries, link) {
            list_remove(&saving->retries, &save->link);
            if (save->fence == commit->fence)
                list_append(&commit->saves, &save->link);
            else
                pending_save_free(save); /* its room has been another node's since */
        }
    int64_t weight = 0;
    LIST_EACH (struct pending_save, save, &lane->waiting, link) {
        if ((is_guests && weight >= GUESTS_COMMIT_BYTES) || save->fence != commit->fence)
            break;
        weight += weight_of(save);
        list_remove(&lane->waiting, &save->link);
        list_append(&commit->saves, &save->link);
    }
    list_append(&lane->commits, &commit->link);
    commit->job = is_guests ? (struct job){.run = write_replays, .done = on_replays_written}
                            : (struct job){.run = run_commit, .done = on_committed};
    jobs_submit(saving->storage->jobs, is_guests ? QUEUE_GUESTS_DISK : QUEUE_DISK, &commit->job);
}

static void commit_soon(struct saving *saving, struct lane *lane)
{
    if (lane->commits.count == 0)
        start_commit(saving, lane);
}

static struct pending_save *enqueue(struct storage *storage, struct recording *recording,
                                    const struct round_record *round, struct completion done)
{
    struct lane *lane = lane_of(storage->saving, round->is_guests);
    struct pending_save *save = pending_save_new(recording, round, done);
    save->fence = storage->fence;
    if (recording && round->is_guests && lane->waiting.count >= GUESTS_WAITING_MOST)
        recording_give_up(recording);
    lane->backlog += round->journal.changes.length;
    lane->weight += weight_of(save);
    list_append(&lane->waiting, &save->link);
    return save;
}

void storage_commit_saves(struct storage *storage)
{
    send_held(storage->saving, &storage->saving->hosts);
    start_commit(storage->saving, &storage->saving->hosts);
}

void saving_try_again(struct saving *saving)
{
    if (!storage_is_saving(saving->storage) && !saving->is_stopping)
        storage_save_round(saving->storage, NULL, &(struct round_record){0},
                           (struct completion){0});
    send_held(saving, &saving->hosts);
    send_held(saving, &saving->guests);
}

void storage_stop_retrying(struct storage *storage)
{
    if (!storage)
        return;
    storage->saving->is_stopping = true;
    saving_try_again(storage->saving);
}

struct pending_save *storage_save_round(struct storage *storage, struct recording *recording,
                                        const struct round_record *round, struct completion done)
{
    struct pending_save *save = enqueue(storage, recording, round, done);
    commit_soon(storage->saving, lane_of(storage->saving, round->is_guests));
    return save;
}

void storage_stop_waiting(struct pending_save *save)
{
    if (save)
        save->done = (struct completion){0};
}

void storage_save_contest(struct storage *storage, const struct contest_record *contest,
                          struct completion done)
{
    storage_save_round(storage, NULL, &(struct round_record){.contest = *contest}, done);
}

void storage_save_cup(struct storage *storage, const struct cup_record *cup, struct completion done)
{
    storage_save_round(storage, NULL, &(struct round_record){.cup = *cup}, done);
}

bool storage_queue_journal(struct storage *storage, struct journal_page *page, bool is_guests)
{
    bool has_room = lane_of(storage->saving, is_guests)->backlog < BACKLOG_MOST_BYTES;
    if (has_room && page->changes.length > 0)
        enqueue(storage, NULL, &(struct round_record){.is_guests = is_guests, .journal = *page},
                (struct completion){0});
    else
        buffer_clear(&page->changes);
    return has_room;
}

void storage_commit_journal(struct storage *storage)
{
    commit_soon(storage->saving, &storage->saving->hosts);
    commit_soon(storage->saving, &storage->saving->guests);
}

bool storage_is_saving(const struct storage *storage)
{
    return storage->saving->hosts.commits.count + storage->saving->guests.commits.count > 0;
}

bool storage_is_behind(const struct storage *storage)
{
    return storage->saving->hosts.backlog + storage->saving->guests.backlog >
           BACKLOG_MOST_BYTES / 4;
}
