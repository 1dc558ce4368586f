/* Mazes for tests, which need not be fit to play. No functions to link. */
#ifndef TESTS_ENGINE_GAME_PICTURE_H
#define TESTS_ENGINE_GAME_PICTURE_H

#include "tests/unit/harness.h"

#include "engine/maze/maze.h"

/* All floor, with the start in the middle. */
static inline struct maze *open_maze(int width, int height)
{
    struct maze *maze = maze_new(width, height);
    memset(maze->tiles, TILE_FLOOR, (size_t)width * (size_t)height);
    maze->start = (struct point){width / 2, height / 2};
    return maze;
}

/* Tiles as on the wire, with @ for the start and | between rows. */
static inline struct maze *maze_of(const char *picture)
{
    int width = (int)strcspn(picture, "|");
    struct maze *maze = open_maze(width, ((int)strlen(picture) + 1) / (width + 1));
    for (struct point at = {0}; at.y < maze->height; at = maze_next(maze, at)) {
        char tile = picture[at.y * (width + 1) + at.x];
        if (tile == '@')
            maze->start = at;
        else
            maze_set_tile(maze, at, tile);
    }
    maze->treasures = maze_count(maze, TILE_TREASURE);
    maze->exits = maze_count(maze, TILE_EXIT);
    return maze;
}

/* From n, e, s or w; a dot is a stay. */
static inline struct action action_of(char letter)
{
    const char *letters = "nesw.";
    return (struct action){(enum direction)(strchr(letters, letter) - letters)};
}

#endif
