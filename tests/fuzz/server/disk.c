#include "tests/fuzz/server/disk.h"

#include "tests/fuzz/server/sqlite_heap.h"

#include "base/folders.h"
#include "server/storage/sqlite/database.h"
#include "server/storage/state.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    REPLAY_CAP = 1024 * 1024,
    OPEN_FOLDERS_MOST = 8,
};

static char root[] = "/dev/shm/mazed-fuzz-XXXXXX";
static char *blank, *current, *spare;

static struct storage *open_storage(struct lobby *lobby, const char *folder)
{
    setenv(ADMIN_TOKEN_VARIABLE, ADMIN_TOKEN, true);
    struct storage_plan plan = {
        .folder = folder, .replay_cap = REPLAY_CAP, .jobs = lobby->jobs, .log = lobby->log};
    struct buffer remarks = {0};
    struct storage *storage = storage_open(&plan, &remarks);
    fputs(buffer_text(&remarks), stderr);
    assert(storage && remarks.length == 0);
    buffer_clear(&remarks);
    return storage;
}

/* In memory */

static void empty_tables(struct store *store)
{
    static struct buffer script;
    if (script.length == 0) {
        struct row *row =
            database_query(store, "SELECT name FROM sqlite_master WHERE type = 'table'", "");
        while (database_row(store, row))
            buffer_printf(&script, "DELETE FROM %s;", database_text(row, 0));
    }
    database_script(store, buffer_text(&script));
    assert(!store->has_failed);
}

struct storage *disk_in_memory(struct lobby *lobby)
{
    static struct storage *storage;
    static int changes_when_empty;
    if (!storage)
        storage = open_storage(lobby, "off");
    struct store *store = storage->data.store;
    if (sqlite3_total_changes(store->database) != changes_when_empty)
        empty_tables(store);
    changes_when_empty = sqlite3_total_changes(store->database);
    storage->jobs = lobby->jobs;
    storage->log = lobby->log;
    return storage;
}

/* In a folder */

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_folder(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS_MOST, FTW_DEPTH | FTW_PHYS);
}

static void copy_file(const char *from, const char *to)
{
    int source = open(from, O_RDONLY);
    int copy = open(to, O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    ssize_t count = 0;
    do /* libFuzzer's alarm interrupts it */
        count = sendfile(copy, source, NULL, INT32_MAX);
    while (count > 0 || (count < 0 && errno == EINTR));
    assert(count == 0);
    close(source);
    close(copy);
}

static void copy_folder(const char *from, const char *to)
{
    remove_folder(to);
    mkdir(to, S_IRWXU);
    DIR *folder = must(opendir(from));
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (entry->d_name[0] == '.')
            continue;
        char *source = path_join(from, entry->d_name);
        char *copy = path_join(to, entry->d_name);
        (entry->d_type == DT_DIR ? copy_folder : copy_file)(source, copy);
        free(source);
        free(copy);
    }
    closedir(folder);
}

static void remove_root(void)
{
    remove_folder(root);
}

static void make_root(void)
{
    const char *made = mkdtemp(root);
    assert(made);
    atexit(remove_root);
    sqlite_heap_install();
    blank = path_join(root, "blank");
    current = path_join(root, "a");
    spare = path_join(root, "b");
    storage_close(open_storage(&(struct lobby){0}, blank));
}

void disk_format(void)
{
    if (!blank)
        make_root();
    copy_folder(blank, current);
}

struct storage *disk_open(struct lobby *lobby)
{
    return open_storage(lobby, current);
}

void disk_freeze(void)
{
    char *abandoned = current;
    copy_folder(current, spare);
    current = spare;
    spare = abandoned;
}
