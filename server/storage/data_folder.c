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

static bool choose_folder(struct data *data, const char *wish, int port)
{
    if (wish && strcmp(wish, "off") == 0)
        return true;
    data->folder = wish ? must(strdup(wish)) : default_data_folder(port);
    errno = ENOENT;
    if (data->folder && *data->folder && folder_make(data->folder) &&
        access(data->folder, W_OK | X_OK) == 0)
        return true;
    /* Nobody asked for the usual folder, so the lack of one need not stop a game. */
    fprintf(stderr, "mazed: cannot write to %s: %s. %s\n",
            data->folder ? data->folder : "a home folder", strerror(errno),
            wish ? "Pick another folder with --data." : "Results will NOT be saved; see --data.");
    free(data->folder);
    data->folder = NULL;
    return !wish;
}

/* On the folder itself, so that being refused leaves no trace in it. */
static bool take_lock(struct data *data)
{
    data->lock = fopen(data->folder, "re");
    if (data->lock && flock(fileno(data->lock), LOCK_EX | LOCK_NB) == 0)
        return true;
    fprintf(stderr, "mazed: %s: %s\n", data->folder,
            errno == EWOULDBLOCK
                ? "another server is using it: stop that one, or pick another folder with --data"
                : strerror(errno));
    return false;
}

static bool open_store(struct data *data)
{
    char *path = data->folder ? path_join(data->folder, DATABASE_FILE) : NULL;
    struct error error;
    data->store = store_open(path, &error);
    if (!data->store)
        fprintf(stderr, "mazed: cannot use %s: %s\n", path ? path : "a database", error.message);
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

static void find_admin_token(struct data *data)
{
    const char *given = getenv(ADMIN_TOKEN_VARIABLE);
    if (given && *given)
        data->admin_token = must(strdup(given));
    if (data->admin_token || !data->folder)
        return;

    char *path = path_join(data->folder, ADMIN_TOKEN_FILE);
    data->admin_token = first_line_of(path);
    char token[TOKEN_SIZE];
    secret_token(token);
    if (!data->admin_token && write_token(path, token))
        data->admin_token = must(strdup(token));
    if (!data->admin_token)
        fprintf(stderr, "mazed: cannot write %s, so there will be no admin: %s\n", path,
                strerror(errno));
    free(path);
}

bool data_open(struct data *data, const char *wish, int port)
{
    if (!choose_folder(data, wish, port) || (data->folder && !take_lock(data)) || !open_store(data))
        return false;
    find_admin_token(data);
    return true;
}

void data_close(struct data *data)
{
    store_close(data->store);
    if (data->lock)
        fclose(data->lock);
    free(data->folder);
    free(data->admin_token);
}
