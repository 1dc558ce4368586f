/* Two things that a shell would do for us. */
#ifndef TOOLS_SHELL_H
#define TOOLS_SHELL_H

#include "protocol/buffer.h"

/* Appends word so that a shell reads it back as it is: in quotes, if it needs them. */
void shell_quote(struct buffer *out, const char *word);

/* Makes the folders before each slash of path. Unlike folder_make's, they are not private. After a
 * failure errno is set, and path is cut at the one that failed. */
bool shell_make_folders(char *path);

#endif
