#include "client/admin/pending_tokens.h"

#include "base/folders.h"
#include "base/memory.h"
#include "client/admin/token_file.h"
#include "client/lib/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool tokens_go_to_stream(const char *out)
{
    struct stat status;
    return strcmp(out, "-") == 0 || (stat(out, &status) == 0 && !S_ISREG(status.st_mode));
}

/* A stream has no folder of its own. */
static char *path_for_stream(void)
{
    char *folder = state_path("maze");
    bool is_usable = folder && folder_make(folder) && access(folder, W_OK) == 0;
    char *path = path_join(is_usable ? folder : ".", "roster-tokens.pending");
    free(folder);
    return path;
}

/* Beside the file itself and not a link to it, so that syncing one folder serves both. */
static char *path_for_file(const char *out)
{
    char *target = realpath(out, NULL), *path = NULL;
    if (asprintf(&path, "%s.pending", target ? target : out) < 0)
        out_of_memory();
    free(target);
    return path;
}

/* Two imports at once would each write over the other's tokens. A folder that cannot be opened or
 * locked is no reason to refuse one. */
static int lock_folder_of(const char *path)
{
    char *copy = must(strdup(path));
    int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(copy);
    if (folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        fputs("Waiting for another import into the same folder.\n", stderr);
        flock(folder, LOCK_EX);
    }
    return folder;
}

bool pending_tokens_open(struct pending_tokens *pending, const char *out, struct error *error)
{
    pending->path = tokens_go_to_stream(out) ? path_for_stream() : path_for_file(out);
    pending->folder = lock_folder_of(pending->path);
    pending->rows = token_file_read(pending->path, error);
    return pending->rows != NULL;
}

/* Until then a power cut can undo a rename. Some file systems have no such thing to do. */
static bool sync_folder(const struct pending_tokens *pending, struct error *error)
{
    return pending->folder < 0 || fsync(pending->folder) == 0 || errno == EINVAL ||
           fail(error, ERROR_UNAVAILABLE, "cannot write %s: %s", pending->path, strerror(errno));
}

bool pending_tokens_save(const struct pending_tokens *pending, struct error *error)
{
    /* The rows that are dropped here must be safe in the file of tokens first. */
    if (!sync_folder(pending, error))
        return false;
    if (json_object_size(pending->rows) == 0) {
        unlink(pending->path);
        return true;
    }
    struct atomic_file file;
    if (!atomic_file_begin(&file, pending->path, FILE_PRIVATE, error))
        return false;
    token_file_write(pending->rows, file.out);
    return atomic_file_commit(&file, error) && sync_folder(pending, error);
}

void pending_tokens_close(struct pending_tokens *pending)
{
    json_decref(pending->rows);
    free(pending->path);
    if (pending->folder >= 0)
        close(pending->folder);
}
