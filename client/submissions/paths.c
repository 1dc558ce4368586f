#include "client/submissions/paths.h"

#include "client/submissions/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define JUNK                                                                                \
    "__MACOSX .DS_Store ._* Thumbs.db desktop.ini .git .github .idea .vscode .vs .gradle "  \
    ".ipynb_checkpoints .*_cache __pycache__ venv .venv site-packages node_modules target " \
    "CMakeFiles cmake-build-* *.dSYM *.pyc *.class *.o"
#define ARCHIVES "*.zip *.7z *.rar *.tar *.tgz *.tbz2 *.txz *.tar.gz *.tar.bz2 *.tar.xz *.tar.zst"
#define DOCUMENTS ".* README* LICENSE* *.md *.pdf *.doc *.docx *.odt *.rtf *.html *.png *.jpg"

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : strchr(name, '\0');
}

char *path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    return text_copy(path, slash ? (size_t)(slash - path) : 0);
}

char *path_stem(const char *path)
{
    const char *name = path_name(path);
    char *stem = text_copy(name, (size_t)(path_extension(name) - name));
    if (text_fits(stem, "?*.tar"))
        *strrchr(stem, '.') = '\0';
    return stem;
}

char *path_under(const char *folder, const char *path)
{
    return text_format("%s%s%s", folder, *folder && *path ? "/" : "", path);
}

const char *path_within(const char *path, const char *folder)
{
    if (!*folder)
        return path;
    if (!text_starts_with(path, folder))
        return NULL;
    const char *rest = path + strlen(folder);
    return *rest == '/' ? rest + 1 : *rest ? NULL : rest;
}

int path_depth(const char *path)
{
    int depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

char *path_tidy(const char *written)
{
    struct buffer path = {0};
    while (*written) {
        size_t length = strcspn(written, "/\\");
        if (length > 1 || (length == 1 && *written != '.')) {
            buffer_add_text(&path, path.length ? "/" : "");
            buffer_add(&path, written, length);
        }
        written += length + (written[length] != '\0');
    }
    return text_take(&path);
}

bool path_is_absolute(const char *written)
{
    if (isalpha((unsigned char)written[0]) && written[1] == ':')
        written += 2;
    return *written == '/' || *written == '\\';
}

bool path_climbs(const char *path)
{
    return strstr(path, "..") && path_has_part(path, "..", &(size_t){0});
}

char *path_follow(const char *folder, const char *written)
{
    char *steps = path_tidy(written), *rest = steps;
    char *path = path_is_absolute(written) ? NULL : path_tidy(folder);
    for (char *step; path && (step = strsep(&rest, "/"));) {
        char *next = NULL;
        if (strcmp(step, "..") != 0)
            next = path_under(path, step);
        else if (*path)
            next = path_folder(path);
        free(path);
        path = next;
    }
    free(steps);
    return path;
}

bool path_has_part(const char *path, const char *patterns, size_t *start)
{
    char *parts = text_copy(path, strlen(path)), *rest = parts, *part = strsep(&rest, "/");
    while (part && !text_fits(part, patterns))
        part = strsep(&rest, "/");
    bool is_found = part != NULL;
    if (is_found)
        *start = (size_t)(part - parts);
    free(parts);
    return is_found;
}

bool path_is_junk(const char *path, size_t *start)
{
    return path_has_part(path, JUNK, start);
}

bool path_is_archive(const char *path)
{
    return text_fits(path_name(path), ARCHIVES);
}

bool path_is_document(const char *path)
{
    return text_fits(path_name(path), DOCUMENTS);
}
