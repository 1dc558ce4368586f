/* The files of client/starters/, compiled in by embed_files. */
#ifndef TOOLS_STARTER_FILES_H
#define TOOLS_STARTER_FILES_H

#include <stddef.h>

const char *starter_files_find(const char *path, size_t *length);

#endif
