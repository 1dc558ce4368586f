/* What is asked of a maze, whichever format it came in. */
#include "server/maze/formats/format.h"

#include "server/maze/paths.h"

bool draft_find_in_border(const struct draft *draft, char tile, struct point *found)
{
    const struct maze *maze = draft->maze;
    for (int y = 0; y < maze->height; y++) {
        bool all_border = y == 0 || y == maze->height - 1 || maze->width == 1;
        for (struct point at = {0, y}; at.x < maze->width;
             at.x += all_border ? 1 : maze->width - 1) {
            if (maze_tile(maze, at) == tile) {
                *found = at;
                return true;
            }
        }
    }
    return false;
}

/* How many tiles of a kind the flood has missed, and the first of them. */
static int count_missed(const struct maze *maze, const struct flood *flood, char tile,
                        struct point *first)
{
    int count = 0;
    for (struct point at = {0}; at.y < maze->height; at = maze_next(maze, at))
        if (maze_tile(maze, at) == tile && !flood_reached(flood, at) && count++ == 0)
            *first = at;
    return count;
}

static bool refuse_out_of_reach(const struct draft *draft, const char *what, struct point at,
                                struct maze_error *error)
{
    const struct maze *maze = draft->maze;
    return maze_error(error, draft->first_line + at.y, at.x + 1,
                      "%s out of reach: no way leads here from %s (line %d, column %d)", what,
                      maze->start_origin, draft->first_line + maze->start.y, maze->start.x + 1);
}

static bool check_reach(const struct draft *draft, const struct flood *flood,
                        struct maze_error *error)
{
    const struct maze *maze = draft->maze;
    struct point first = {0};
    int missed = count_missed(maze, flood, TILE_TREASURE, &first);
    if (missed) {
        refuse_out_of_reach(draft, "treasure", first, error);
        if (missed > 1)
            maze_error_append(error, ", nor to %d more", missed - 1);
        return false;
    }
    if (maze->exits && count_missed(maze, flood, TILE_EXIT, &first) == maze->exits)
        return refuse_out_of_reach(draft, "exit", first, error);
    return true;
}

bool draft_finish(struct draft *draft, struct maze_error *error)
{
    struct maze *maze = draft->maze;
    if (!maze->start_origin)
        return maze_error(error, draft->first_line, 1,
                          "no entrance: the border has no opening for players to start in");
    if (maze_tile(maze, maze->start) == TILE_TREASURE)
        maze_set_tile(maze, maze->start, TILE_FLOOR);
    maze->treasures = maze_count(maze, TILE_TREASURE);
    maze->exits = maze_count(maze, TILE_EXIT);
    if (!maze->treasures && !maze->exits)
        return maze_error(error, draft->first_line, 1,
                          "nothing to find: the maze has no treasure and no exit");

    struct flood *flood = flood_new(maze, maze->start);
    if (!flood)
        return maze_error_memory(error);
    flood_finish(flood);
    bool playable = check_reach(draft, flood, error);
    flood_free(flood);
    return playable;
}
