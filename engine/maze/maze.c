#include "engine/maze/maze.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool maze_error(struct maze_error *error, int line, int column, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error->line = line;
    error->column = column;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool maze_error_memory(struct maze_error *error)
{
    return maze_error(error, 0, 0, "out of memory");
}

void maze_error_append(struct maze_error *error, const char *format, ...)
{
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
}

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

struct maze *maze_hold(struct maze *maze)
{
    maze->extra_holders++;
    return maze;
}

void maze_free(struct maze *maze)
{
    if (maze && maze->extra_holders-- == 0)
        free(maze);
}

int maze_count(const struct maze *maze, char tile)
{
    int count = 0;
    for (int i = 0; i < maze->width * maze->height; i++)
        count += maze->tiles[i] == tile;
    return count;
}

struct maze *maze_without_goals(const struct maze *maze)
{
    struct maze *bare = maze_new(maze->width, maze->height);
    if (!bare)
        return NULL;
    bare->start = maze->start;
    for (int i = 0; i < maze->width * maze->height; i++)
        bare->tiles[i] = maze->tiles[i] == TILE_WALL ? TILE_WALL : TILE_FLOOR;
    return bare;
}
