/* What is asked of a maze, whichever format it came in. */
#include "server/maze/formats/format.h"

#include "server/maze/paths.h"

/* The tile of the border after this one in reading order. Past the last, y is the height. */
static struct point next_in_border(const struct maze *maze, struct point at)
{
    if (at.y > 0 && at.y < maze->height - 1 && at.x < maze->width - 1)
        return (struct point){maze->width - 1, at.y};
    return maze_next(maze, at);
}

void draft_start_at_entrance(struct draft *draft)
{
    struct maze *maze = draft->maze;
    for (struct point at = {0}; at.y < maze->height; at = next_in_border(maze, at)) {
        if (!maze->start_origin && maze_tile(maze, at) == TILE_FLOOR) {
            maze->start = at;
            maze->start_origin = "the entrance";
        }
    }
}

void draft_exit_by_openings(struct draft *draft)
{
    struct maze *maze = draft->maze;
    if (maze_count(maze, TILE_TREASURE) || maze_count(maze, TILE_EXIT))
        return;
    for (struct point at = {0}; at.y < maze->height; at = next_in_border(maze, at))
        if (maze_tile(maze, at) == TILE_FLOOR && !point_equal(at, maze->start))
            maze_set_tile(maze, at, TILE_EXIT);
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
    return maze_error(error, draft->first_line + at.y, at.x * draft->tile_columns + 1,
                      "%s out of reach: no way leads here from %s (line %d, column %d)", what,
                      maze->start_origin, draft->first_line + maze->start.y,
                      maze->start.x * draft->tile_columns + 1);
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

static bool refuse_whole(const struct draft *draft, const char *cause, struct maze_error *error)
{
    maze_error(error, draft->first_line, 1, "%s", cause);
    if (draft->hint)
        maze_error_append(error, " (%s)", draft->hint);
    return false;
}

bool draft_finish(struct draft *draft, struct maze_error *error)
{
    struct maze *maze = draft->maze;
    if (!maze->start_origin)
        return refuse_whole(draft, "no entrance: the border has no opening for players to start in",
                            error);
    if (maze_tile(maze, maze->start) == TILE_TREASURE)
        maze_set_tile(maze, maze->start, TILE_FLOOR);
    maze->treasures = maze_count(maze, TILE_TREASURE);
    maze->exits = maze_count(maze, TILE_EXIT);
    if (!maze->treasures && !maze->exits)
        return refuse_whole(draft, "nothing to find: the maze has no treasure and no exit", error);

    struct flood *flood = flood_new(maze, maze->start);
    if (!flood)
        return maze_error_memory(error);
    flood_finish(flood);
    bool playable = check_reach(draft, flood, error);
    flood_free(flood);
    return playable;
}
