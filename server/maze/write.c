#include "server/maze/write.h"

#include <errno.h>
#include <string.h>

#include "server/maze/formats/format.h"

/* The formats that have a write function. */
static const struct format *const formats[] = {
    &format_grid,
};

bool maze_write(const struct maze *maze, const char *format, FILE *file, struct maze_error *error)
{
    const struct format *found = format_find(formats, COUNT_OF(formats), format, error);
    if (!found)
        return false;
    found->write(maze, file);
    if (fflush(file) != 0 || ferror(file))
        return maze_error(error, 0, 0, "cannot write the maze: %s", strerror(errno));
    return true;
}
