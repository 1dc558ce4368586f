/* All is made in a folder inside the target, and the database is the last to move to its place. */
#include "base/folders.h"
#include "server/storage/file_system.h"
#include "server/storage/migration/state.h"
#include "server/storage/replay_folder.h"
#include "server/storage/sql/replay_chunks.h"
#include "server/storage/sql/sharing.h"
#include "server/storage/sqlite/store.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define UNFINISHED "migrating"

/* A node's scratch place will do, and so will what an earlier try has left. */
static bool is_in_the_way(const char *name)
{
    static const char *const harmless[] = {
        ".", "..", "lost+found", ADMIN_TOKEN_FILE, SHARED_GROWING_REPLAYS, UNFINISHED};
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        if (strcmp(name, harmless[i]) == 0)
            return false;
    return true;
}

static bool check_empty(struct migration *migration)
{
    DIR *folder = opendir(migration->folder);
    if (!folder)
        return migration_file_failure(migration->folder, &migration->error);
    const struct dirent *entry = readdir(folder);
    while (entry && !is_in_the_way(entry->d_name))
        entry = readdir(folder);
    bool is_empty = !entry;
    closedir(folder);
    return is_empty ||
           fail(&migration->error, ERROR_UNAVAILABLE, "%s is not empty", migration->folder);
}

static bool write_database(struct migration *migration, struct store *from, const char *work)
{
    char *path = path_join(work, DATABASE_FILE);
    struct store *to = store_open_blank(path, &migration->error);
    free(path);
    if (!to)
        return false;
    store_begin(to);
    migration_copy_tables(migration, from, to);
    bool is_written = store_commit(to, &migration->error);
    store_close(to);
    return is_written;
}

static bool write_replay(struct store *from, const char *folder, const char *key,
                         struct error *error)
{
    char name[REPLAY_KEY_SIZE + sizeof REPLAY_ENDING];
    snprintf(name, sizeof name, "%s" REPLAY_ENDING, key);
    if (!replay_key_is_valid(key))
        return fail(error, ERROR_UNAVAILABLE, "no replay can have the key %s", key);
    char *path = path_join(folder, name);
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    bool is_written =
        (file >= 0 && store_get_replay(from, key, file)) || migration_file_failure(path, error);
    if (file >= 0 && close(file) != 0)
        is_written = migration_file_failure(path, error);
    free(path);
    return is_written;
}

static bool write_replays(struct migration *migration, struct store *from, const char *work)
{
    char *folder = path_join(work, FINISHED_REPLAYS);
    bool is_well = folder_make(folder) || migration_file_failure(folder, &migration->error);
    for (char key[REPLAY_KEY_SIZE] = ""; is_well && store_next_replay(from, key);
         migration->replays++)
        is_well = write_replay(from, folder, key, &migration->error);
    free(folder);
    return is_well;
}

static bool write_admin_token(struct store *from, const char *work, struct error *error)
{
    char *path = path_join(work, ADMIN_TOKEN_FILE);
    char *token = store_read_secret(from, ADMIN_SECRET);
    bool is_well = !token || admin_token_write(path, token) || migration_file_failure(path, error);
    free(token);
    free(path);
    return is_well;
}

static bool put_in_place(struct migration *migration, int folder)
{
    bool is_placed =
        syncfs(folder) == 0 &&
        (renameat(folder, UNFINISHED "/" ADMIN_TOKEN_FILE, folder, ADMIN_TOKEN_FILE) == 0 ||
         errno == ENOENT) &&
        renameat(folder, UNFINISHED "/" FINISHED_REPLAYS, folder, FINISHED_REPLAYS) == 0 &&
        renameat(folder, UNFINISHED "/" DATABASE_FILE, folder, DATABASE_FILE) == 0 &&
        (errno = folder_sync(migration->folder)) == 0;
    return is_placed || migration_file_failure(migration->folder, &migration->error);
}

static bool copy_all(struct migration *migration, struct store *from, int folder)
{
    struct error *error = &migration->error;
    char *work = path_join(migration->folder, UNFINISHED);
    folder_remove(work);
    bool is_written = (folder_make(work) || migration_file_failure(work, error)) &&
                      write_database(migration, from, work) &&
                      write_replays(migration, from, work) && write_admin_token(from, work, error);
    bool is_done = !store_has_failed(from, error) && is_written && put_in_place(migration, folder);
    folder_remove(work);
    free(work);
    return is_done;
}

static bool copy_from(struct migration *migration, struct store *from)
{
    if (!folder_make(migration->folder))
        return migration_file_failure(migration->folder, &migration->error);
    FILE *lock = migration_lock_folder(migration);
    bool is_done = lock && check_empty(migration) && copy_all(migration, from, fileno(lock));
    if (lock)
        fclose(lock);
    return is_done;
}

bool migrate_to_folder(struct migration *migration)
{
    int version = 0;
    struct store *from = migration_open_database(migration, &version);
    bool is_done = from &&
                   (version > 0 || fail(&migration->error, ERROR_UNAVAILABLE,
                                        "the database has nothing of mazed's")) &&
                   copy_from(migration, from);
    store_close(from); /* which undoes an upgrade */
    return is_done;
}
