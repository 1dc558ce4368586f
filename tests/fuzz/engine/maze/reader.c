#include "tests/fuzz/engine/maze/reader.h"

#include <assert.h>
#include <stdlib.h>

#include "engine/maze/paths.h"
#include "engine/maze/read.h"
#include "engine/maze/write.h"

static void check_refusal(const struct maze_error *error)
{
    assert(error->line > 0 && error->column > 0 && error->message[0]);
    for (const char *byte = error->message; *byte; byte++)
        assert((uint8_t)*byte >= ' ' && *byte != 0x7F);
}

static bool can_write(const struct maze *maze, const char *format)
{
    char *bytes = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&bytes, &length);
    bool written = maze_write(maze, NULL, format, file, &(struct maze_error){0});
    fclose(file);
    assert(written == (length > 0));
    free(bytes);
    return written;
}

static void check_maze(const struct maze *maze)
{
    assert(maze->width <= MAZE_MAX_SIDE && maze->height <= MAZE_MAX_SIDE);
    assert(maze_tile(maze, maze->start) == TILE_FLOOR);
    assert(maze_nearest(maze) > 0);
    int walls = maze_count(maze, TILE_WALL);
    assert(walls + maze_count(maze, TILE_FLOOR) + maze->treasures + maze->exits ==
           maze->width * maze->height);
    assert(can_write(maze, "svg"));
    /* These may refuse, but must then write nothing. */
    static const char *const formats[] = {"grid", "treasure", "items", "micromouse"};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        can_write(maze, formats[i]);
}

int fuzz_reader(const char *format, const uint8_t *bytes, size_t length)
{
    const struct maze_options ways[] = {{format}, {format, .start = "1,1", .exit = "3,1"}, {NULL}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        struct maze_error error = {0};
        struct maze *maze = maze_read((const char *)bytes, length, &ways[i], &error);
        if (maze)
            check_maze(maze);
        else
            check_refusal(&error);
        maze_free(maze);
    }
    return 0;
}
