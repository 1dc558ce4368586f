#include "server/storage/data_folder.h"

#include "base/folders.h"
#include "base/memory.h"
#include "base/secrets.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define DATABASE_FILE "mazed.db"

static bool choose_folder(struct data_folder *data, const char *wish, int port,
                          struct buffer *remarks)
{
    if (wish && strcmp(wish, "off") == 0)
        return true;
    data->path = wish ? must(strdup(wish)) : default_data_folder(port);
    errno = ENOENT;
    if (data->path && *data->path && folder_make(data->path) &&
        access(data->path, W_OK | X_OK) == 0)
        return true;
    /* Nobody asked for the usual folder, so the lack of one need not stop a game. */
    buffer_printf(remarks, "cannot write to %s: %s. %s\n",
                  data->path ? data->path : "a home folder", strerror(errno),
                  wish ? "Pick another folder with --data."
                       : "Results will NOT be saved; see --data.");
    free(data->path);
    data->path = NULL;
    return !wish;
}

/* On the folder itself, so that being refused leaves no trace in it. */
static bool take_lock(struct data_folder *data, struct buffer *remarks)
{
    data->lock = fopen(data->path, "re");
    if (data->lock && flock(fileno(data->lock), LOCK_EX | LOCK_NB) == 0)
        return true;
    buffer_printf(
        remarks, "%s: %s\n", data->path,
        errno == EWOULDBLOCK
            ? "another server is using it: stop that one, or pick another folder with --data"
            : strerror(errno));
    return false;
}

static bool open_store(struct data_folder *data, struct buffer *remarks)
{
    char *path = data->path ? path_join(data->path, DATABASE_FILE) : NULL;
    struct error error;
    data->store = store_open(path, &error);
    if (!data->store)
        buffer_printf(remarks, "cannot use %s: %s\n", path ? path : "a database", error.message);
    free(path);
    return data->store != NULL;
}

static bool write_token(const char *path, const char *token)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return false;
    bool is_written = fchmod(file, S_IRUSR | S_IWUSR) == 0 && dprintf(file, "%s\n", token) > 0 &&
                      fsync(file) == 0;
    close(file);
    return is_written;
}

static void find_admin_token(struct data_folder *data, struct buffer *remarks)
{
    const char *given = getenv(ADMIN_TOKEN_VARIABLE);
    if (given && *given)
        data->admin_token = must(strdup(given));
    if (data->admin_token || !data->path)
        return;

    char *path = path_join(data->path, ADMIN_TOKEN_FILE);
    data->admin_token = first_line_of(path);
    char token[TOKEN_SIZE];
    secret_token(token);
    if (!data->admin_token && write_token(path, token))
        data->admin_token = must(strdup(token));
    if (!data->admin_token)
        buffer_printf(remarks, "cannot write %s, so there will be no admin: %s\n", path,
                      strerror(errno));
    free(path);
}

bool data_folder_open(struct data_folder *data, const char *wish, int port, struct buffer *remarks)
{
    if (!choose_folder(data, wish, port, remarks) || (data->path && !take_lock(data, remarks)) ||
        !open_store(data, remarks))
        return false;
    find_admin_token(data, remarks);
    return true;
}

void data_folder_close(struct data_folder *data)
{
    store_close(data->store);
    if (data->lock)
        fclose(data->lock);
    free(data->path);
    free(data->admin_token);
}
