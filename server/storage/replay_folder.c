#include "server/storage/replay_folder.h"

#include "base/folders.h"
#include "engine/replay/replay.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GROWING "recording"
#define FINISHED "replays"

enum {
    UNCOUNTED = -1
};

static char *path_in(const struct archive *archive, const char *part, const char *key)
{
    char name[64];
    snprintf(name, sizeof name, "%s/%s.jsonl", part, key);
    return path_join(archive->folder, name);
}

char *archive_growing_path(const struct archive *archive, const char *key)
{
    return path_in(archive, GROWING, key);
}

char *archive_replay_path(const struct archive *archive, const char *key)
{
    return path_in(archive, FINISHED, key);
}

/* Frees path too. */
static void remove_file(char *path)
{
    unlink(path);
    free(path);
}

void archive_discard(const struct archive *archive, const char *key)
{
    remove_file(archive_growing_path(archive, key));
}

static int sync_folder(const char *path)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int problem = folder >= 0 && fsync(folder) == 0 ? 0 : errno;
    if (folder >= 0)
        close(folder);
    return problem;
}

int archive_sync(const struct archive *archive)
{
    char *path = path_join(archive->folder, GROWING);
    int problem = sync_folder(path);
    free(path);
    return problem;
}

bool archive_shelve(const struct archive *archive, const char *key)
{
    char *from = archive_growing_path(archive, key);
    char *to = archive_replay_path(archive, key);
    bool is_moved = rename(from, to) == 0;
    free(from);
    free(to);
    return is_moved;
}

void archive_prune(struct archive *archive, int64_t added)
{
    int64_t *bytes = &archive->replay_bytes;
    if (*bytes != UNCOUNTED && (*bytes += added) <= archive->replay_cap)
        return;
    store_begin(archive->store);
    if (*bytes == UNCOUNTED)
        *bytes = store_replay_bytes(archive->store);
    for (int64_t freed = 1; freed > 0 && *bytes > archive->replay_cap; *bytes -= freed) {
        char key[REPLAY_KEY_SIZE];
        freed = store_drop_oldest_replay(archive->store, key, sizeof key);
        if (freed > 0 && replay_key_is_valid(key))
            remove_file(archive_replay_path(archive, key));
    }
    if (!store_commit(archive->store, &(struct error){0}))
        *bytes = UNCOUNTED;
}

static void recover_file(struct archive *archive, const char *name)
{
    char key[REPLAY_KEY_SIZE];
    snprintf(key, sizeof key, "%.*s", (int)strcspn(name, "."), name);
    if (!replay_key_is_valid(key))
        return;
    store_begin(archive->store);
    bool has_row = store_find_replay(archive->store, key, (char[HASH_SIZE]){0});
    if (!store_commit(archive->store, &(struct error){0}))
        return;
    if (has_row)
        archive_shelve(archive, key);
    else
        archive_discard(archive, key);
}

bool archive_open(struct archive *archive, struct error *error)
{
    if (!archive->folder)
        return true;
    char *growing = path_join(archive->folder, GROWING);
    char *finished = path_join(archive->folder, FINISHED);
    DIR *leftovers = folder_make(growing) && folder_make(finished) ? opendir(growing) : NULL;
    if (!leftovers)
        fail(error, ERROR_UNAVAILABLE, "%s", strerror(errno));
    free(growing);
    free(finished);
    if (!leftovers)
        return false;
    sync_folder(archive->folder); /* so that a power cut cannot take the two that were just made */
    for (const struct dirent *entry = readdir(leftovers); entry; entry = readdir(leftovers))
        recover_file(archive, entry->d_name);
    closedir(leftovers);
    archive->replay_bytes = UNCOUNTED;
    archive_prune(archive, 0);
    return true;
}
