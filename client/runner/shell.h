/* Chores that a shell script would do for us. */
#ifndef RUNNER_SHELL_H
#define RUNNER_SHELL_H

#include "base/buffer.h"

#include <stdio.h>

/* Appends word so that a shell reads it back as it is: in quotes, if it needs them. */
void shell_quote(struct buffer *out, const char *word);

/* Makes the folders before each slash of path. Unlike folder_make's, they are not private. After a
 * failure errno is set, and path is cut at the one that failed. */
bool shell_make_folders(char *path);

/* Follows no link. False with errno set. */
bool shell_remove_tree(const char *path);
/* Closes a new file. If not all of it is on disk, removes it and returns false with errno set. */
bool shell_keep_if_whole(FILE *file, const char *path, bool is_whole);

#endif
