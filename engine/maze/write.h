/* Mazes to files, which maze_read() turns back into the same mazes. */
#ifndef MAZE_WRITE_H
#define MAZE_WRITE_H

#include <stdio.h>

#include "engine/maze/par.h"

/* Writes maze in the named format, with route unless that is NULL, and flushes file, which stays
 * open. False, with the reason in error, if the file takes no more; or, and then nothing is
 * written, if there is no such format or the maze would not read back from it the same. */
bool maze_write(const struct maze *maze, const struct route *route, const char *format, FILE *file,
                struct maze_error *error);

/* Refuses a format that is not written, and says what the choices are. */
bool maze_write_check(const char *format, struct maze_error *error);

#endif
