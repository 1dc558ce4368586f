#include "server/storage/replay_purge.h"

#include "base/folders.h"
#include "base/memory.h"
#include "engine/replay/renaming.h"
#include "protocol/message.h"
#include "server/storage/sql/deletion.h"
#include "server/storage/sql/replay_chunks.h"
#include "server/storage/sql/replays.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FILES_PER_TURN = 64
};

static bool file_failure(const char *name, struct error *error)
{
    return fail(error, ERROR_UNAVAILABLE, FINISHED_REPLAYS "/%s: %s", name, strerror(errno));
}

static bool is_landmarks(FILE *file, const struct name *name, struct store *reader)
{
    struct name room;
    rewind(file);
    json_t *header = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL);
    bool has_room = name_parse(field_text(header, "room"), &room, &(struct error){0});
    json_decref(header);
    rewind(file);
    return has_room && store_has_landmark(reader, room.key, name->key);
}

static void note_change(struct replay_purge *purge, struct replay_entry entry)
{
    purge->changes =
        array_grow(purge->changes, &purge->capacity, purge->count + 1, sizeof *purge->changes);
    purge->changes[purge->count++] = entry;
    purge->deletion->replays_rewritten += entry.bytes > 0;
    purge->deletion->replays_removed += entry.bytes == 0;
}

/* Puts the copy at path in the replay's place, or removes the replay. A shared store's have to wait
 * for the writer. False with errno set. */
static bool settle(struct replay_purge *purge, const char *name, struct replay_entry entry,
                   enum renaming_outcome outcome, FILE *copy, const char *path)
{
    if (outcome == RENAMING_NEEDLESS)
        return true;
    struct stat facts = {0};
    bool is_done = outcome != RENAMED || fstat(fileno(copy), &facts) == 0;
    if (is_done && !purge->folder && outcome == RENAMED) {
        char *waiting = replay_folder_growing_path(purge->replays, entry.key);
        is_done = rename(path, waiting) == 0;
        free(waiting);
    } else if (is_done && purge->folder) {
        int folder = dirfd(purge->folder);
        is_done = outcome == RENAMED
                      ? fsync(fileno(copy)) == 0 && renameat(AT_FDCWD, path, folder, name) == 0
                      : unlinkat(folder, name, 0) == 0 || errno == ENOENT;
    }
    entry.bytes = facts.st_size;
    if (is_done)
        note_change(purge, entry);
    return is_done;
}

static bool purge_replay(struct replay_purge *purge, struct replay_entry entry,
                         struct store *reader, struct error *error)
{
    const struct stand_in *stand_in = &purge->deletion->stand_in;
    struct renaming renaming = {.player = &stand_in->gone, .new_name = stand_in->name.text};
    char name[REPLAY_KEY_SIZE + sizeof REPLAY_ENDING];
    snprintf(name, sizeof name, "%s" REPLAY_ENDING, entry.key);
    int descriptor = replay_folder_fetch(purge->replays, reader, entry.key);
    if (descriptor < 0)
        return errno == ENOENT || file_failure(name, error); /* the cap may have taken it */
    FILE *file = must(fdopen(descriptor, "r"));
    bool is_well = true;
    if (replay_may_have_player(file, &renaming) && !is_landmarks(file, &stand_in->gone, reader)) {
        /* After a crash it is among the waste that the next start clears away. */
        char *path = replay_folder_growing_path(purge->replays, "renaming");
        FILE *copy = fopen(path, "w+e");
        enum renaming_outcome outcome =
            copy ? replay_rename_player(file, copy, &renaming) : RENAMING_NEEDLESS;
        /* A full disk must not pass for a damaged replay. */
        is_well = (copy && fflush(copy) == 0 && !ferror(copy) && !ferror(file) &&
                   settle(purge, name, entry, outcome, copy, path)) ||
                  file_failure(name, error);
        if (copy)
            fclose(copy);
        unlink(path);
        free(path);
    }
    is_well = is_well && (!ferror(file) || file_failure(name, error));
    fclose(file);
    return is_well;
}

static bool purge_file(struct replay_purge *purge, const char *name, struct store *reader,
                       struct error *error)
{
    struct replay_entry entry;
    struct stat facts;
    return !replay_folder_key_of(name, entry.key) ||
           fstatat(dirfd(purge->folder), name, &facts, 0) != 0 || !S_ISREG(facts.st_mode) ||
           purge_replay(purge, entry, reader, error);
}

static bool go_on_in_store(struct replay_purge *purge, struct store *reader, bool *has_more,
                           struct error *error)
{
    for (int i = 0; i < FILES_PER_TURN; i++) {
        if (!store_next_replay(reader, purge->latest.key))
            return true;
        if (!purge_replay(purge, purge->latest, reader, error))
            return false;
    }
    *has_more = true;
    return true;
}

bool replay_purge_go_on(struct replay_purge *purge, struct store *reader, bool *has_more,
                        struct error *error)
{
    if (store_is_shared(reader))
        return go_on_in_store(purge, reader, has_more, error);
    if (!purge->folder) {
        char *path = path_join(purge->replays->path, FINISHED_REPLAYS);
        purge->folder = opendir(path);
        bool is_well = purge->folder || errno == ENOENT || file_failure("", error);
        free(path);
        if (!purge->folder)
            return is_well;
    }
    for (int i = 0; i < FILES_PER_TURN; i++) {
        errno = 0;
        const struct dirent *entry = readdir(purge->folder);
        if (!entry)
            return (errno == 0 && fsync(dirfd(purge->folder)) == 0) || file_failure("", error);
        if (!purge_file(purge, entry->d_name, reader, error))
            return false;
    }
    *has_more = true;
    return true;
}

/* Unless the cap has taken it meanwhile. */
static void put_copy(const struct replay_purge *purge, const char *key, struct store *writer)
{
    char *path = replay_folder_growing_path(purge->replays, key);
    struct error error;
    if (store_replay_bytes(writer, key) > 0 && !store_put_replay(writer, key, path) &&
        !file_failure(key, &error))
        store_fail(writer, &error);
    free(path);
}

void replay_purge_write_ledger(const struct replay_purge *purge, struct store *writer)
{
    for (size_t i = 0; i < purge->count; i++) {
        const struct replay_entry *change = &purge->changes[i];
        if (change->bytes == 0) {
            store_drop_replay(writer, change->key);
            continue;
        }
        store_resize_replay(writer, change);
        if (store_is_shared(writer))
            put_copy(purge, change->key, writer);
    }
}

void replay_purge_release(struct replay_purge *purge)
{
    for (size_t i = 0; !purge->folder && i < purge->count; i++)
        replay_folder_discard(purge->replays, purge->changes[i].key);
    if (purge->folder)
        closedir(purge->folder);
    free(purge->changes);
}
