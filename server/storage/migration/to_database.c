#include "base/folders.h"
#include "server/storage/copying.h"
#include "server/storage/file_system.h"
#include "server/storage/migration/state.h"
#include "server/storage/replay_folder.h"
#include "server/storage/sql/database.h"
#include "server/storage/sql/records.h"
#include "server/storage/sql/replay_chunks.h"
#include "server/storage/sql/replays.h"
#include "server/storage/sql/sharing.h"
#include "server/storage/sqlite/store.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct copying {
    struct migration *migration;
    struct store *from, *to;
    json_t *keys; /* of the replays that are copied */
};

static bool copy_file(const char *from, const char *to, const char *name, bool is_needed,
                      struct error *error)
{
    char *original = path_join(from, name);
    char *copy = path_join(to, name);
    bool is_copied =
        file_duplicate(original, copy) || (errno == ENOENT && !is_needed) ||
        fail(error, ERROR_UNAVAILABLE, "cannot copy %s to %s: %s", original, to, strerror(errno));
    free(original);
    free(copy);
    return is_copied;
}

/* Even reading it where it is would touch its log, and an older one has to be upgraded. */
static struct store *open_copy(struct migration *migration, const char *scratch)
{
    struct error *error = &migration->error;
    if (!copy_file(migration->folder, scratch, DATABASE_FILE, true, error) ||
        !copy_file(migration->folder, scratch, DATABASE_FILE "-wal", false, error))
        return NULL;
    struct error cause;
    char *path = path_join(scratch, DATABASE_FILE);
    struct store *store = store_open(&(struct store_place){.path = path}, &cause);
    free(path);
    if (!store)
        fail(error, ERROR_UNAVAILABLE, "cannot use %s/" DATABASE_FILE ": %s", migration->folder,
             cause.message);
    return store;
}

static void fail_at(struct copying *self, const char *path)
{
    struct error error;
    migration_file_failure(path, &error);
    store_fail(self->to, &error);
}

/* As a start would find it: a growing one counts if its result was saved, and a stray is entered.
 */
static void copy_replay(struct copying *self, const char *folder, const char *name, bool is_growing)
{
    struct replay_entry entry;
    if (!replay_folder_key_of(name, entry.key) ||
        (is_growing && !store_find_replay(self->from, entry.key, (char[HASH_SIZE]){0})))
        return;
    char *path = path_join(folder, name);
    struct stat facts;
    if (stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size > 0) {
        entry.bytes = facts.st_size;
        if (!store_put_replay(self->to, entry.key, path))
            fail_at(self, path);
        if (store_replay_bytes(self->from, entry.key) == 0)
            store_count_found(self->to, &entry, facts.st_mtime);
        json_object_set_new(self->keys, entry.key, json_true());
    }
    free(path);
}

static void copy_replays(struct copying *self, bool are_growing)
{
    char *path =
        path_join(self->migration->folder, are_growing ? GROWING_REPLAYS : FINISHED_REPLAYS);
    DIR *folder = opendir(path);
    while (folder) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry)
            break;
        copy_replay(self, path, entry->d_name, are_growing);
    }
    if (errno != 0 && errno != ENOENT)
        fail_at(self, path);
    if (folder)
        closedir(folder);
    free(path);
}

static bool is_copied(void *keys, const char *key)
{
    return json_object_get(keys, key) != NULL;
}

static void copy_admin_token(struct copying *self)
{
    char *path = path_join(self->migration->folder, ADMIN_TOKEN_FILE);
    char *token = first_line_of(path);
    if (token)
        store_put_secret(self->to, ADMIN_SECRET, token);
    free(token);
    free(path);
}

static bool copy_all(struct migration *migration, struct store *from, struct store *to)
{
    if (!store_is_empty(to) && !store_has_failed(to, &migration->error))
        return fail(&migration->error, ERROR_UNAVAILABLE, "the database is not empty");
    struct copying self = {migration, from, to, must(json_object())};
    store_begin(from);
    migration_copy_tables(migration, from, to);
    copy_replays(&self, false);
    copy_replays(&self, true);
    store_discount_missing(to, is_copied, self.keys);
    migration->replays = (int64_t)json_object_size(self.keys);
    json_decref(self.keys);
    copy_admin_token(&self);
    store_pass_on_failure(from, to);
    database_script(to, "ANALYZE"); /* or the first plans would be made for empty tables */
    struct receipt receipt = {.series = "migration"};
    store_sign(to, &receipt);
    return store_commit(to, &migration->error) || store_has_committed(to, &receipt);
}

bool migrate_to_database(struct migration *migration)
{
    FILE *lock = migration_lock_folder(migration);
    if (!lock)
        return false;
    char *scratch = temporary_folder_make();
    if (!scratch)
        migration_file_failure("a temporary folder", &migration->error);
    struct store *from = scratch ? open_copy(migration, scratch) : NULL;
    struct store *to = from ? migration_open_database(migration, &(int){0}) : NULL;
    bool is_done = to && copy_all(migration, from, to);
    store_close(to);
    store_close(from);
    if (scratch)
        folder_remove(scratch);
    free(scratch);
    fclose(lock);
    return is_done;
}
