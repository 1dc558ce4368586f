#include "client/arena/named_files.h"

#include "base/folders.h"
#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void add_if_there(const char *word, const char *here, struct word_list *paths)
{
    char path[PATH_MAX];
    struct stat status;
    if (!realpath(word, path) || stat(path, &status) != 0 ||
        !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return;
    if (strcmp(path, here) == 0 || path_is_inside(here, path) || path_is_inside(path, "/usr") ||
        path_is_inside(path, "/proc"))
        return;
    int length = (int)strlen(path);
    int folder_length = (int)(strrchr(path, '/') - path);
    if (S_ISREG(status.st_mode) && path_is_inside(path, here) && folder_length > (int)strlen(here))
        length = folder_length;
    word_list_add(paths, "%.*s", length, path);
}

void named_files_find(char *const *command, const char *here, struct word_list *paths)
{
    for (; *command; command++) {
        add_if_there(*command, here, paths);
        char *script = must(strdup(*command));
        char *rest = NULL;
        for (const char *word = strtok_r(script, " \t\n;&|()<>='\"", &rest); word;
             word = strtok_r(NULL, " \t\n;&|()<>='\"", &rest))
            if (strcmp(word, *command) != 0)
                add_if_there(word, here, paths);
        free(script);
    }
}
