#include "server/storage/sql/replay_chunks.h"

#include "base/memory.h"
#include "server/storage/sql/database.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 256 * 1024
};

static void remove_chunks(struct store *writer, const char *key)
{
    DATABASE_DO(writer, "DELETE FROM replay_chunks WHERE key = ?", "s", key);
}

bool store_put_replay(struct store *writer, const char *key, const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    remove_chunks(writer, key);
    char *bytes = must(malloc(CHUNK_BYTES));
    struct blob chunk = {.bytes = bytes};
    for (int place = 0; !feof(file) && !ferror(file); place++)
        if ((chunk.size = fread(bytes, 1, CHUNK_BYTES, file)) > 0)
            DATABASE_DO(writer, "INSERT INTO replay_chunks VALUES (?, ?, ?)", "sib", key, place,
                        &chunk);
    free(bytes);
    bool is_read = !ferror(file);
    fclose(file);
    if (is_read)
        return true;
    remove_chunks(writer, key);
    errno = EIO;
    return false;
}

static bool write_whole(int file, struct blob chunk)
{
    for (size_t done = 0; done < chunk.size;) {
        ssize_t count = write(file, (const char *)chunk.bytes + done, chunk.size - done);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

bool store_get_replay(struct store *store, const char *key, int file)
{
    for (int place = 0;; place++) {
        struct row *row = database_query(
            store, "SELECT bytes FROM replay_chunks WHERE key = ? AND place = ?", "si", key, place);
        if (!database_row(store, row)) {
            errno = ENOENT;
            return place > 0;
        }
        struct blob chunk = database_blob(row, 0);
        bool is_written = write_whole(file, chunk);
        database_finish(row);
        if (!is_written || chunk.size < CHUNK_BYTES)
            return is_written;
    }
}

bool store_next_replay(struct store *store, char key[REPLAY_KEY_SIZE])
{
    struct row *row = database_query(
        store, "SELECT key FROM replay_chunks WHERE key > ? ORDER BY key LIMIT 1", "s", key);
    bool is_found = database_row(store, row);
    if (is_found)
        snprintf(key, REPLAY_KEY_SIZE, "%s", database_text(row, 0));
    database_finish(row);
    return is_found;
}
