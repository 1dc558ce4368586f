#include "client/runner/replay_folder.h"

#include "base/folders.h"
#include "base/memory.h"
#include "client/runner/shell.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Only making a file shows that one can be made: access() knows nothing of a full disk. */
bool replay_folder_take(struct replay_folder *replay_folder, const char *folder,
                        struct error *error)
{
    if (!*folder)
        return fail(error, ERROR_BAD_REQUEST, "the name of the folder for replays is empty");
    /* Its files will be arguments of commands, where a dash would begin a flag. */
    if (asprintf(&replay_folder->folder, "%s%s%s", *folder == '-' ? "./" : "", folder,
                 folder[strlen(folder) - 1] == '/' ? "" : "/") < 0)
        out_of_memory();
    char *trial = path_join(folder, ".maze-XXXXXX");
    int file = shell_make_folders(trial) ? mkstemp(trial) : -1;
    if (file >= 0) {
        close(file);
        unlink(trial);
    } else {
        fail(error, ERROR_UNAVAILABLE, "cannot write replays to %s: %s", folder, strerror(errno));
    }
    free(trial);
    return file >= 0;
}

bool replay_folder_open(struct replay_folder *replay_folder, const char *folder,
                        struct error *error)
{
    *replay_folder = (struct replay_folder){0};
    if (folder && !replay_folder_take(replay_folder, folder, error))
        return false;
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : P_tmpdir;
    replay_folder->data = path_join(parent, "maze-replays-XXXXXX");
    if (mkdtemp(replay_folder->data))
        return true;
    fail(error, ERROR_UNAVAILABLE, "cannot make a temporary folder for replays in %s: %s", parent,
         strerror(errno));
    free(replay_folder->data);
    replay_folder->data = NULL;
    return false;
}

void replay_folder_close(struct replay_folder *replay_folder)
{
    if (replay_folder->data && !shell_remove_tree(replay_folder->data))
        fprintf(stderr, "maze: cannot remove %s: %s\n", replay_folder->data, strerror(errno));
    free(replay_folder->data);
    free(replay_folder->folder);
}

/* False with errno set, and then nothing of ours is left at path. */
static bool copy_to_new_file(FILE *from, const char *path)
{
    FILE *to = fopen(path, "wxe");
    if (!to)
        return false;
    char bytes[BUFSIZ];
    while (!feof(from) && !ferror(from) && !ferror(to))
        fwrite(bytes, 1, fread(bytes, 1, sizeof bytes, from), to);
    return shell_keep_if_whole(to, path, !ferror(from) && !ferror(to));
}

char *replay_folder_path(const struct replay_folder *replay_folder, int round, const char *key)
{
    char *path = NULL;
    if (asprintf(&path, "%s%03d-%s.jsonl", replay_folder->folder, round, key) < 0)
        out_of_memory();
    return path;
}

char *replay_folder_keep(const struct replay_folder *replay_folder, int round, const char *key,
                         struct error *error)
{
    char *source = NULL;
    char *path = replay_folder_path(replay_folder, round, key);
    if (asprintf(&source, "%s/replays/%s.jsonl", replay_folder->data, key) < 0)
        out_of_memory();
    FILE *from = fopen(source, "re");
    if (!from || !copy_to_new_file(from, path)) {
        fail(error, ERROR_UNAVAILABLE, "cannot %s %s: %s", from ? "write" : "read",
             from ? path : source, strerror(errno));
        free(path);
        path = NULL;
    }
    if (from)
        fclose(from);
    free(source);
    return path;
}
