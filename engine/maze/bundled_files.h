/* The files of mazes/, from tools/cmake/embed.cmake. */
#ifndef MAZE_BUNDLED_FILES_H
#define MAZE_BUNDLED_FILES_H

#include <stddef.h>

/* NULL if there is no such file. */
const char *bundled_files_find(const char *path, size_t *length);

#endif
