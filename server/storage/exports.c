#include "server/storage/copying.h"
#include "server/storage/sql/records.h"
#include "server/storage/sqlite/store.h"
#include "server/storage/state.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct exporting {
    struct operation operation;
    const char *room_key;
    FILE **file;
    struct export_cursor cursor;
};

static bool system_failure(struct error *error)
{
    return fail(error, ERROR_UNAVAILABLE, "The server could not make the file: %s.",
                strerror(errno));
}

/* Until it is unlinked, it is among the waste that the next start clears away. */
static char *scratch_path(const struct operation *operation)
{
    return replay_folder_growing_path(&operation->storage->replays, "scratch");
}

/* As SQLite's own backup would be. */
static bool copy_to_sqlite(struct store *store, const char *path, struct error *error)
{
    struct store *copy = store_open_blank(path, error);
    if (!copy)
        return false;
    store_begin(store);
    store_begin(copy);
    store_copy_tables(store, copy, false);
    bool is_written = store_commit(copy, error);
    store_close(copy);
    return store_commit(store, error) && is_written;
}

static bool back_up(struct operation *operation, struct store *store, struct error *error)
{
    FILE **file = ((struct exporting *)operation)->file;
    char *path = scratch_path(operation);
    bool is_copied = (store_is_shared(store) ? copy_to_sqlite : store_backup)(store, path, error);
    *file = is_copied ? fopen(path, "re") : NULL;
    bool is_made = is_copied && (*file || system_failure(error));
    unlink(path);
    free(path);
    return is_made;
}

void storage_back_up(struct storage *storage, FILE **file, struct completion done)
{
    struct exporting self = {
        .operation = {.run = back_up, .needs_no_transaction = true, .done = done}, .file = file};
    storage_submit_read(storage, &self.operation, sizeof self);
}

static FILE *open_scratch(const struct operation *operation)
{
    char *path = scratch_path(operation);
    FILE *file = fopen(path, "w+e");
    if (file)
        unlink(path);
    free(path);
    return file;
}

/* Slice by slice, since one long transaction would keep the write-ahead log growing. */
static bool export_results(struct operation *operation, struct store *store, struct error *error)
{
    struct exporting *self = (struct exporting *)operation;
    FILE *file = *self->file = *self->file ? *self->file : open_scratch(operation);
    if (!file)
        return system_failure(error);
    operation->has_more =
        store_export(store, *self->room_key ? self->room_key : NULL, &self->cursor, file);
    if (fflush(file) != 0 || ferror(file))
        return system_failure(error);
    /* Left alone, the kernel would write it all at once, with some result's sync waiting behind. */
    sync_file_range(fileno(file), 0, 0, SYNC_FILE_RANGE_WRITE);
    return true;
}

void storage_export(struct storage *storage, const char *room_key, bool is_hosts_open, FILE **file,
                    struct completion done)
{
    *file = NULL;
    struct exporting self = {.operation = {.run = export_results, .done = done},
                             .room_key = room_key,
                             .file = file,
                             .cursor.is_hosts_only = is_hosts_open};
    storage_submit_read(storage, &self.operation, sizeof self);
}
