#include "tests/unit/engine/maze/support.h"

#include <string.h>

#include "base/random.h"
#include "engine/maze/paths.h"
#include "engine/maze/read.h"

struct maze *must_read(const char *bytes, size_t length)
{
    struct maze_error error;
    struct maze *maze = maze_read(bytes, length, &(struct maze_options){0}, &error);
    if (!maze)
        fail_msg("%d:%d: %s in\n%.*s", error.line, error.column, error.message, (int)length, bytes);
    return maze;
}

struct maze_spec must_parse(const char *text)
{
    struct maze_spec spec;
    struct maze_error error;
    if (!maze_spec_parse(text, &spec, &error))
        fail_msg("%s: %s", text, error.message);
    return spec;
}

struct maze *must_generate(const char *text, const char *seed)
{
    struct maze_spec spec = must_parse(text);
    return maze_generate(&spec, seed_from_text(seed));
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

static int open_neighbours(const struct maze *maze, struct point at)
{
    int count = 0;
    for (enum direction direction = NORTH; direction <= WEST; direction++)
        count += maze_tile(maze, point_step(at, direction)) != TILE_WALL;
    return count;
}

int count_loops(const struct maze *maze)
{
    int ends = 0;
    for (struct point at = {0}; at.y < maze->height; at = maze_next(maze, at))
        if (maze_tile(maze, at) != TILE_WALL)
            ends += open_neighbours(maze, at);
    return ends / 2 - (count_open(maze) - 1);
}

int count_dead_ends(const struct maze *maze)
{
    int count = 0;
    for (struct point at = {0}; at.y < maze->height; at = maze_next(maze, at))
        count += maze_tile(maze, at) != TILE_WALL && open_neighbours(maze, at) == 1;
    return count;
}
