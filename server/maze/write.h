/* Mazes to files, which maze_read() turns back into the same mazes. */
#ifndef MAZE_WRITE_H
#define MAZE_WRITE_H

#include <stdio.h>

#include "server/maze/maze.h"

/* Writes maze in the named format and flushes file, which stays open. False, with the reason in
 * error, if no such format is written or the file takes no more. */
bool maze_write(const struct maze *maze, const char *format, FILE *file, struct maze_error *error);

#endif
