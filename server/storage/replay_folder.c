#include "server/storage/replay_folder.h"

#include "base/folders.h"
#include "server/storage/file_system.h"
#include "server/storage/sql/records.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *growing_part(const struct replay_folder *replays)
{
    return store_is_shared(replays->store) ? SHARED_GROWING_REPLAYS : GROWING_REPLAYS;
}

static char *path_in(const struct replay_folder *replays, const char *part, const char *key)
{
    char name[64];
    snprintf(name, sizeof name, "%s/%s" REPLAY_ENDING, part, key);
    return path_join(replays->path, name);
}

/* True if it was missing, and now is there. */
static bool make_again(const struct replay_folder *replays, const char *part)
{
    char *path = path_join(replays->path, part);
    bool is_made = access(path, F_OK) != 0 && folder_make(path);
    if (is_made)
        folder_sync(replays->path); /* so that a power cut cannot take it */
    free(path);
    return is_made;
}

char *replay_folder_growing_path(const struct replay_folder *replays, const char *key)
{
    make_again(replays, growing_part(replays));
    return path_in(replays, growing_part(replays), key);
}

int replay_folder_read(const struct replay_folder *replays, const char *key)
{
    char *path = path_in(replays, FINISHED_REPLAYS, key);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    free(path);
    return file;
}

/* Frees path too. */
static void remove_file(char *path)
{
    unlink(path);
    free(path);
}

void replay_folder_discard(const struct replay_folder *replays, const char *key)
{
    remove_file(path_in(replays, growing_part(replays), key));
}

void replay_folder_remove(const struct replay_folder *replays, const char *key)
{
    if (!store_is_shared(replays->store) && replay_key_is_valid(key))
        remove_file(path_in(replays, FINISHED_REPLAYS, key));
}

int replay_folder_sync(const struct replay_folder *replays)
{
    if (store_is_shared(replays->store))
        return 0;
    char *path = path_join(replays->path, growing_part(replays));
    int problem = folder_sync(path);
    free(path);
    return problem;
}

bool replay_folder_keep(struct replay_folder *replays, const char *key)
{
    replays->needs_survey |= make_again(replays, FINISHED_REPLAYS);
    char *from = path_in(replays, growing_part(replays), key);
    char *to = path_in(replays, FINISHED_REPLAYS, key);
    bool is_moved = rename(from, to) == 0;
    free(from);
    free(to);
    return is_moved;
}

bool replay_folder_key_of(const char *name, char key[REPLAY_KEY_SIZE])
{
    snprintf(key, REPLAY_KEY_SIZE, "%.*s", (int)strcspn(name, "."), name);
    return replay_key_is_valid(key) && strcmp(name + strlen(key), REPLAY_ENDING) == 0;
}

static void recover_file(struct replay_folder *replays, const char *name)
{
    char key[REPLAY_KEY_SIZE];
    snprintf(key, sizeof key, "%.*s", (int)strcspn(name, "."), name);
    if (!replay_key_is_valid(key))
        return;
    store_begin(replays->store);
    bool has_row = store_find_replay(replays->store, key, (char[HASH_SIZE]){0});
    if (!store_commit(replays->store, &(struct error){0}))
        return;
    if (has_row)
        replay_folder_keep(replays, key);
    else
        replay_folder_discard(replays, key);
}

static bool open_scratch(struct replay_folder *replays)
{
    char *path = path_join(replays->path, SHARED_GROWING_REPLAYS);
    folder_remove(path);
    bool is_made = folder_make(path);
    free(path);
    if (is_made)
        replay_folder_prune_all(replays);
    return is_made;
}

bool replay_folder_open(struct replay_folder *replays)
{
    if (store_is_shared(replays->store))
        return open_scratch(replays);
    char *growing = path_join(replays->path, growing_part(replays));
    char *finished = path_join(replays->path, FINISHED_REPLAYS);
    DIR *leftovers = folder_make(growing) && folder_make(finished) ? opendir(growing) : NULL;
    free(growing);
    free(finished);
    if (!leftovers)
        return false;
    folder_sync(replays->path); /* so that a power cut cannot take the two that were just made */

    for (const struct dirent *entry = readdir(leftovers); entry; entry = readdir(leftovers))
        recover_file(replays, entry->d_name);
    closedir(leftovers);
    replay_folder_prune_all(replays);
    return true;
}
