#include "client/runner/shell.h"

#include <errno.h>
#include <ftw.h>
#include <string.h>
#include <sys/stat.h>

#define PLAIN_IN_A_SHELL "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./"

enum {
    OPEN_FOLDERS = 8
};

void shell_quote(struct buffer *out, const char *word)
{
    const char *quote = !*word || word[strspn(word, PLAIN_IN_A_SHELL)] ? "'" : "";
    buffer_add_text(out, quote);
    for (const char *letter = word; *letter; letter++)
        buffer_printf(out, "%s%c", *letter == '\'' ? "'\\'" : "", *letter);
    buffer_add_text(out, quote);
}

bool shell_make_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            return false;
        *slash = '/';
    }
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

bool shell_remove_tree(const char *path)
{
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0;
}

bool shell_keep_if_whole(FILE *file, const char *path, bool is_whole)
{
    if (fclose(file) == 0 && is_whole)
        return true;
    int cause = errno;
    remove(path);
    errno = cause;
    return false;
}
