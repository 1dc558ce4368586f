#include "server/storage/data_folder.h"

#include "base/folders.h"
#include "base/memory.h"
#include "base/secrets.h"
#include "server/storage/file_system.h"
#include "server/storage/postgresql/store.h"
#include "server/storage/sql/sharing.h"
#include "server/storage/sqlite/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool choose_folder(struct data_folder *data, const struct storage_plan *plan,
                          struct buffer *remarks)
{
    const char *wish = plan->folder;
    if (wish && strcmp(wish, "off") == 0)
        return true;
    data->path = wish ? must(strdup(wish)) : default_data_folder(plan->port);
    errno = ENOENT;
    if (data->path && *data->path && folder_make(data->path) &&
        access(data->path, W_OK | X_OK) == 0)
        return true;
    /* Nobody asked for the usual folder, so the lack of one need not stop a game. */
    buffer_printf(remarks, "cannot write to %s: %s. %s\n",
                  data->path ? data->path : "a home folder", strerror(errno),
                  wish             ? "Pick another folder with --data."
                  : plan->database ? "A temporary folder takes its place; see --data."
                                   : "Results will NOT be saved; see --data.");
    free(data->path);
    data->path = NULL;
    return !wish;
}

static bool make_temporary_folder(struct data_folder *data, struct buffer *remarks)
{
    data->path = temporary_folder_make();
    data->is_temporary = data->path != NULL;
    if (!data->path)
        buffer_printf(remarks, "cannot make a temporary folder: %s. Give one with --data.\n",
                      strerror(errno));
    return data->is_temporary;
}

/* On the folder itself, so that being refused leaves no trace in it. Over a network that may be
 * impossible, or hold for one machine only, and it is the database's own lock that counts. */
static bool lock_folder(struct data_folder *data)
{
    if (data->lock)
        fclose(data->lock);
    data->lock = fopen(data->path, "re");
    return data->lock && (flock(fileno(data->lock), LOCK_EX | LOCK_NB) == 0 ||
                          (data->remote_kind && errno != EWOULDBLOCK));
}

static bool take_lock(struct data_folder *data, struct buffer *remarks)
{
    if (lock_folder(data))
        return true;
    buffer_printf(
        remarks, "%s: %s\n", data->path,
        errno == EWOULDBLOCK
            ? "another server is using it: stop that one, or pick another folder with --data"
            : strerror(errno));
    return false;
}

bool admin_token_write(const char *path, const char *token)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return false;
    bool is_written = fchmod(file, S_IRUSR | S_IWUSR) == 0 && dprintf(file, "%s\n", token) > 0 &&
                      fsync(file) == 0;
    close(file);
    return is_written;
}

/* On the disk's thread. The whole folder may have gone with the database. */
static bool restore_folder(void *context)
{
    struct data_folder *data = context;
    if (!folder_make(data->path) || !lock_folder(data))
        return false;
    folder_sync_above(data->path);
    char *path = path_join(data->path, ADMIN_TOKEN_FILE);
    if (data->has_token_file && access(path, F_OK) != 0)
        admin_token_write(path, data->admin_token);
    free(path);
    return true;
}

static bool open_readers(struct data_folder *data, struct error *error)
{
    data->lists = store_open_reader(data->store, error);
    data->exports = data->lists ? store_open_reader(data->store, error) : NULL;
    return data->exports != NULL;
}

static bool open_sqlite(struct data_folder *data, struct buffer *remarks)
{
    char *path = data->path ? path_join(data->path, DATABASE_FILE) : NULL;
    struct store_place place = {.path = path,
                                .is_remote = data->remote_kind != NULL,
                                .restore_folder = restore_folder,
                                .context = data};
    struct error error;
    data->store = store_open(path ? &place : NULL, &error);
    bool is_open = data->store && (!path || open_readers(data, &error));
    if (!is_open)
        buffer_printf(remarks, "cannot use %s: %s\n", path ? path : "a database", error.message);
    else if (data->remote_kind)
        buffer_printf(remarks,
                      "%s is on a network file system (%s), so no other program can open its "
                      "database while this server runs. A local disk is safer; see --data.\n",
                      data->path, data->remote_kind);
    free(path);
    return is_open;
}

/* The one in the folder, or else a new one. */
static char *own_admin_token(const char *path)
{
    char token[TOKEN_SIZE];
    secret_token(token);
    char *found = first_line_of(path);
    return found ? found : must(strdup(token));
}

/* The first node's secrets become those of all. */
static bool join_database(struct data_folder *data, struct error *error)
{
    char offer[TOKEN_SIZE];
    secret_token(offer);
    store_begin(data->store);
    postgresql_upgrade(data->store);
    store_forget_old_receipts(data->store);
    data->node_secret = store_agree_on_secret(data->store, NODE_SECRET, offer);
    if (data->has_token_file) {
        char *own = data->admin_token;
        data->admin_token = store_agree_on_secret(data->store, ADMIN_SECRET, own);
        free(own);
    }
    return store_commit(data->store, error);
}

static bool open_postgresql(struct data_folder *data, const char *url, struct buffer *remarks)
{
    struct error error;
    data->store = postgresql_connect(url, &error);
    if (!data->store || !join_database(data, &error) || !open_readers(data, &error)) {
        buffer_printf(remarks, "cannot use the database: %s\n", error.message);
        return false;
    }
    char *path = path_join(data->path, DATABASE_FILE);
    if (access(path, F_OK) == 0)
        buffer_printf(
            remarks, "%s is not used with --database. mazed migrate copies it into an empty one.\n",
            path);
    free(path);
    return true;
}

static void keep_admin_token(struct data_folder *data, const char *path, struct buffer *remarks)
{
    char *kept = first_line_of(path);
    data->has_token_file = (kept && strcmp(kept, data->admin_token) == 0) ||
                           admin_token_write(path, data->admin_token);
    free(kept);
    if (data->has_token_file)
        return;
    buffer_printf(remarks, "cannot write %s, so there will be no admin: %s\n", path,
                  strerror(errno));
    free(data->admin_token);
    data->admin_token = NULL;
}

bool data_folder_open(struct data_folder *data, const struct storage_plan *plan,
                      struct buffer *remarks)
{
    if (!choose_folder(data, plan, remarks) ||
        (plan->database && !data->path && !make_temporary_folder(data, remarks)))
        return false;
    data->remote_kind = data->path ? file_system_if_remote(data->path) : NULL;
    if (data->path && !take_lock(data, remarks))
        return false;

    const char *given = getenv(ADMIN_TOKEN_VARIABLE);
    char *token_path = data->path ? path_join(data->path, ADMIN_TOKEN_FILE) : NULL;
    data->has_token_file = token_path && !(given && *given);
    if (data->has_token_file)
        data->admin_token = own_admin_token(token_path);
    else if (given && *given)
        data->admin_token = must(strdup(given));
    bool is_open = plan->database ? open_postgresql(data, plan->database, remarks)
                                  : open_sqlite(data, remarks);
    if (is_open && token_path && data->has_token_file)
        keep_admin_token(data, token_path, remarks);
    free(token_path);
    return is_open;
}

void data_folder_link(const struct data_folder *data, int tls_port)
{
    char *link = data->path && !data->is_temporary ? default_data_link(tls_port) : NULL;
    if (link && (unlink(link) == 0 || errno == ENOENT))
        (void)!symlink(strrchr(data->path, '/') + 1, link);
    free(link);
}

void data_folder_close(struct data_folder *data)
{
    store_close(data->lists);
    store_close(data->exports);
    store_close(data->store);
    if (data->lock)
        fclose(data->lock);
    if (data->is_temporary)
        folder_remove(data->path);
    free(data->path);
    free(data->node_secret);
    free(data->admin_token);
}
