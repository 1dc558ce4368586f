#include "tests/unit/maze/support.h"

#include <string.h>

#include "server/maze/paths.h"
#include "server/maze/read.h"

struct maze *must_read(const char *bytes, size_t length)
{
    struct maze_error error;
    struct maze *maze = maze_read(bytes, length, &(struct maze_options){0}, &error);
    if (!maze)
        fail_msg("%d:%d: %s in\n%.*s", error.line, error.column, error.message, (int)length, bytes);
    return maze;
}

void assert_same_maze(const struct maze *a, const struct maze *b)
{
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    assert_true(point_equal(a->start, b->start));
    assert_memory_equal(a->tiles, b->tiles, (size_t)a->width * (size_t)a->height);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in \"%s\"", part, text);
}

void assert_playable(const struct maze *maze)
{
    assert_int_equal(maze->treasures, maze_count(maze, TILE_TREASURE));
    assert_int_equal(maze->exits, maze_count(maze, TILE_EXIT));
    assert_int_equal(maze_tile(maze, maze->start), TILE_FLOOR);
    assert_true(maze_nearest(maze) > 0);
    assert_non_null(maze->format);
    assert_non_null(maze->start_origin);
}

int count_open(const struct maze *maze)
{
    return maze_count(maze, TILE_FLOOR) + maze->treasures + maze->exits;
}

int count_reachable(const struct maze *maze)
{
    struct flood *flood = flood_new(maze, maze->start);
    int count = 0;
    for (struct point at; flood_next(flood, &at);)
        count++;
    flood_free(flood);
    return count;
}
