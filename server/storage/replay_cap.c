/* What counts towards --replay-cap, and which replays give way to it. */
#include "base/folders.h"
#include "server/storage/replay_folder.h"
#include "server/storage/sql/replays.h"
#include "server/storage/sql/sharing.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    UNCOUNTED = -1,
    ROOMS_PART_OF_CAP = 10,  /* a tenth, which strays cannot take from them */
    REMOVALS_AT_ONCE = 1000, /* since a save waits for them */
};

/* Returns whether it counts. */
static bool survey_file(struct store *store, DIR *folder, const char *name)
{
    struct replay_entry entry;
    struct stat facts;
    if (!replay_folder_key_of(name, entry.key))
        return false;
    if (store_replay_bytes(store, entry.key) > 0)
        return true;
    if (fstatat(dirfd(folder), name, &facts, 0) != 0 || !S_ISREG(facts.st_mode) ||
        facts.st_size == 0)
        return false;
    entry.bytes = facts.st_size;
    store_count_found(store, &entry, facts.st_mtime);
    return true;
}

static bool may_exist(void *folder, const char *key)
{
    char name[REPLAY_KEY_SIZE + sizeof REPLAY_ENDING];
    snprintf(name, sizeof name, "%s" REPLAY_ENDING, key);
    return faccessat(dirfd(folder), name, F_OK, 0) == 0 || errno != ENOENT;
}

/* Brings the ledger into line with the files that are there. */
static void survey(const struct replay_folder *replays)
{
    char *path = path_join(replays->path, FINISHED_REPLAYS);
    DIR *folder = opendir(path);
    free(path);
    if (!folder)
        return;
    int64_t files = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        files += survey_file(replays->store, folder, entry->d_name);
    if (files != store_counted_replays(replays->store))
        store_discount_missing(replays->store, may_exist, folder);
    closedir(folder);
}

static int64_t sum_of(const int64_t bytes[REPLAY_KINDS])
{
    int64_t sum = 0;
    for (int kind = 0; kind < REPLAY_KINDS; kind++)
        sum += bytes[kind];
    return sum;
}

/* Finds the replay that can best be spared, and returns its kind; REPLAY_KINDS if none need go. */
static enum replay_kind choose(const struct replay_folder *replays,
                               const int64_t bytes[REPLAY_KINDS], struct replay_entry *entry)
{
    /* What guests have left is never a reason to remove any of the host's. */
    bool is_over = sum_of(bytes) > replays->cap;
    bool host_is_over = sum_of(bytes) - bytes[REPLAY_OF_GUESTS] > replays->cap;
    const struct {
        enum replay_kind kind;
        bool is_due;
    } order[] = {
        {REPLAY_OF_GUESTS, is_over},
        {REPLAY_OF_ROOM, host_is_over && bytes[REPLAY_OF_ROOM] > replays->cap / ROOMS_PART_OF_CAP},
        {REPLAY_STRAY, host_is_over},
        {REPLAY_OF_ROOM, host_is_over},
        {REPLAY_OF_EVENT, host_is_over}};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        if (order[i].is_due && store_next_to_go(replays->store, order[i].kind, entry))
            return order[i].kind;
    return REPLAY_KINDS;
}

static void prune(struct replay_folder *replays, int most)
{
    store_begin(replays->store);
    store_lock(replays->store);
    if (replays->needs_survey)
        survey(replays);
    int64_t bytes[REPLAY_KINDS];
    store_replay_totals(replays->store, bytes);
    for (int removed = 0; removed < most; removed++) {
        struct replay_entry entry;
        enum replay_kind kind = choose(replays, bytes, &entry);
        if (kind == REPLAY_KINDS)
            break;
        store_drop_replay(replays->store, entry.key);
        replay_folder_remove(replays, entry.key);
        bytes[kind] -= entry.bytes;
    }
    bool is_committed = store_commit(replays->store, &(struct error){0});
    replays->bytes = is_committed ? sum_of(bytes) : UNCOUNTED;
    replays->needs_survey &= !is_committed;
}

void replay_folder_prune_all(struct replay_folder *replays)
{
    replays->needs_survey = !store_is_shared(replays->store);
    prune(replays, INT32_MAX);
}

void replay_folder_prune(struct replay_folder *replays, int64_t added)
{
    /* Only the database knows what other nodes have added. */
    bool is_due = store_is_shared(replays->store)
                      ? added > 0
                      : replays->needs_survey || replays->bytes == UNCOUNTED ||
                            (replays->bytes += added) > replays->cap;
    if (is_due)
        prune(replays, REMOVALS_AT_ONCE);
}
