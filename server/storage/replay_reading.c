/* A finished replay as an open file, wherever it is kept. */
#include "server/storage/sql/replay_chunks.h"
#include "server/storage/sql/replays.h"
#include "server/storage/state.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    IN_MEMORY_MOST_BYTES = 1024 * 1024 /* since each watcher has a copy of its own */
};

static int open_nameless(const struct replay_folder *replays, int64_t bytes)
{
    if (bytes <= IN_MEMORY_MOST_BYTES)
        return memfd_create("replay", MFD_CLOEXEC);
    char *path = replay_folder_growing_path(replays, "XXXXXX");
    int file = mkostemps(path, strlen(REPLAY_ENDING), O_CLOEXEC);
    if (file >= 0)
        unlink(path);
    free(path);
    return file;
}

int replay_folder_fetch(const struct replay_folder *replays, struct store *store, const char *key)
{
    errno = ENOENT;
    if (!replays->path || !replay_key_is_valid(key))
        return -1;
    if (!store_is_shared(store))
        return replay_folder_read(replays, key);
    int file = open_nameless(replays, store_replay_bytes(store, key));
    if (file < 0 || (store_get_replay(store, key, file) && lseek(file, 0, SEEK_SET) == 0))
        return file;
    int problem = errno;
    close(file);
    errno = problem;
    return -1;
}

int storage_open_replay(const struct storage *storage, const char *key)
{
    if (!storage_is_shared(storage))
        return replay_folder_fetch(&storage->replays, storage->data.store, key);
    struct store *store = storage->data.exports;
    store_begin(store);
    int file = replay_folder_fetch(&storage->replays, store, key);
    if (store_commit(store, &(struct error){0}) || file < 0)
        return file;
    close(file);
    errno = EIO;
    return -1;
}

struct fetching {
    struct operation operation;
    const char *key;
    int *file;
};

static bool fetch(struct operation *operation, struct store *store, struct error *error)
{
    const struct fetching *self = (struct fetching *)operation;
    *self->file = replay_folder_fetch(&operation->storage->replays, store, self->key);
    return *self->file >= 0 ||
           fail(error, ERROR_NO_SUCH_REPLAY, "The replay cannot be opened: %s.", strerror(errno));
}

void storage_fetch_replay(struct storage *storage, const char *key, int *file,
                          struct completion done)
{
    *file = -1;
    struct fetching self = {.operation = {.run = fetch, .done = done}, .key = key, .file = file};
    storage_submit_read(storage, &self.operation, sizeof self);
}
