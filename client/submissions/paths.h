/* What a path in a download says by itself. Paths have no slash at either end. */
#ifndef SUBMISSIONS_PATHS_H
#define SUBMISSIONS_PATHS_H

#include "base/basics.h"

/* These two point into path. The extension has its dot, or is empty. */
const char *path_name(const char *path);
const char *path_extension(const char *path);

/* New strings. The top is the folder "". A stem is a name without its extension, or .tar.gz. */
char *path_folder(const char *path);
char *path_stem(const char *path);
char *path_under(const char *folder, const char *path);

/* What follows folder in path: "" for the folder itself, and NULL if path is not in it. */
const char *path_within(const char *path, const char *folder);
int path_depth(const char *path);

/* A new string with slashes for backslashes, and without "." and empty parts. */
char *path_tidy(const char *written);
bool path_is_absolute(const char *written);
bool path_climbs(const char *path);
/* Where a link in folder leads, as a new string. NULL if that is above the top. */
char *path_follow(const char *folder, const char *written);

/* Whether any part of path fits the patterns, as for text_fits. If so, *start is where it is. */
bool path_has_part(const char *path, const char *patterns, size_t *start);

/* The same for what tools leave behind. */
bool path_is_junk(const char *path, size_t *start);
bool path_is_archive(const char *path);
/* For people to read, or a hidden setting: no program needs it. */
bool path_is_document(const char *path);

#endif
