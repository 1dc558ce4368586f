#include "server/maze/maze.h"

#include <stdlib.h>
#include <string.h>

struct maze *maze_new(int width, int height)
{
    size_t size = (size_t)width * (size_t)height;
    struct maze *maze = malloc(sizeof *maze + size);
    if (!maze)
        return NULL;
    *maze = (struct maze){.width = width, .height = height};
    memset(maze->tiles, TILE_WALL, size);
    return maze;
}

void maze_free(struct maze *maze)
{
    free(maze);
}
