/* Breadth-first search, for running a million times over one maze: unlike a flood, each search
 * costs only the tiles that it visits, and knows the way back from them. Five bytes a tile.
 * A tile is named by its index in marks, which has a border of wall. */
#ifndef MAZE_PAR_SEARCH_H
#define MAZE_PAR_SEARCH_H

#include "engine/maze/par.h"

enum {
    NO_TILE = 0,   /* a corner of the border */
    FAR = 1 << 28, /* more than any distance, and safe to add a few of */
};

enum mark {
    MARK_ARRIVAL = 3, /* with MARK_SEEN: the direction of the step that led here */
    MARK_SEEN = 1 << 2,
    MARK_WALL = 1 << 3,
    MARK_TREASURE = 1 << 4,
    MARK_EXIT = 1 << 5,
    /* Free for any use, by one who clears them afterwards. */
    MARK_WANTED = 1 << 6,
    MARK_GOAL = 1 << 7,
};

struct search {
    uint8_t *marks;
    int size;       /* of marks */
    int offsets[4]; /* to the next tile, by direction */
    int start;

    /* Of the part that can be reached from the start. All the rest is marked as wall. */
    int open, treasures, exits;
    bool has_loops;

    int *queue; /* the tiles seen, nearest first */
    int head, tail;
    int farther;              /* the first place in the queue that is more than steps away */
    int steps;                /* to the tile last found */
    int max_steps, max_tiles; /* search_from() lifts these limits; lower them after it */

    int64_t allowance; /* of tiles to visit. Work is counted, as a clock would not repeat. */
    const struct brake *brake;
};

/* Leaves a finished search from the start. brake may be NULL. False when out of memory.
 * Release it either way. */
bool search_init(struct search *search, const struct maze *maze, const struct brake *brake);
void search_release(struct search *search);

void search_from(struct search *search, int tile);
/* From all the tiles with this mark at once. */
void search_from_all(struct search *search, enum mark mark);
/* Goes on to the next tile that has one of these marks. NO_TILE if the limits leave none. */
int search_find(struct search *search, unsigned marks);
/* The same for one tile. */
bool search_reach(struct search *search, int tile);

void search_clear(struct search *search, unsigned marks);

static inline enum direction search_arrival(const struct search *search, int tile)
{
    return (enum direction)(search->marks[tile] & MARK_ARRIVAL);
}

static inline int search_parent(const struct search *search, int tile)
{
    return tile - search->offsets[search_arrival(search, tile)];
}

/* Sets the allowance for one stage of the work, in proportion to the maze. */
void search_renew_allowance(struct search *search);
bool search_is_stopped(const struct search *search);
/* Stopped, or past the allowance. Searches go on regardless: it is for the caller to ask. */
bool search_is_spent(const struct search *search);

/* A route being written. */
struct trail {
    struct route route;
    int64_t capacity;
};

/* False when out of memory. */
bool trail_init(struct trail *trail, int64_t capacity);
/* Adds the way to the tile that the search has just found. False if it does not fit. */
bool trail_extend(struct trail *trail, const struct search *search, int tile);
/* Adds the way from tile to the nearest exit, if there are exits. False if it does not fit. */
bool trail_finish(struct trail *trail, struct search *search, int tile);

#endif
