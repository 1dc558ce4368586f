/* The files of client/starters/, compiled in by embed_starters. */
#ifndef CLI_STARTER_FILES_H
#define CLI_STARTER_FILES_H

#include <stddef.h>

const char *starter_files_find(const char *path, size_t *length);

#endif
