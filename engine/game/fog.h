/* Which tiles have been seen, and which walked on. Memory grows with what has been seen, never with
 * the maze. Zeroed memory is a fog in which nothing has. Points must lie inside the maze. */
#ifndef GAME_FOG_H
#define GAME_FOG_H

#include "engine/game/torch.h"

enum {
    FOG_PATCH_SIDE = 16
};

struct fog {
    struct fog_patch *patches; /* a hash table, by position */
    uint32_t count, capacity;
    struct rect bounds; /* of all that has been seen */
    int64_t stamp;      /* the owner's to set: patches note it when they change */
};

/* Marks along a row, the lowest bit being the leftmost tile. */
struct fog_marks {
    uint32_t seen, visited;
};

void fog_release(struct fog *fog);
size_t fog_bytes(const struct fog *fog);

/* Marks the tiles from `from` on whose bits are set. False when out of memory. */
bool fog_see(struct fog *fog, struct point from, uint32_t tiles);

/* The tile must have been seen. */
void fog_visit(struct fog *fog, struct point at);

/* Marks what is lit as seen, and the torch's own tile as visited. False when out of memory. */
bool fog_explore(struct fog *fog, const struct light *light);

/* The marks from `from` to the end of its patch. */
struct fog_marks fog_read(const struct fog *fog, struct point from);

static inline bool fog_has_seen(const struct fog *fog, struct point at)
{
    return fog_read(fog, at).seen & 1;
}

static inline bool fog_has_visited(const struct fog *fog, struct point at)
{
    return fog_read(fog, at).visited & 1;
}

/* The smallest rectangle around the seen tiles of region. */
struct rect fog_bounds_within(const struct fog *fog, struct rect region);

/* The stamp of the last change to the patch that holds a tile, or 0. */
int64_t fog_changed_at(const struct fog *fog, struct point at);

/* Steps through the patches, in no useful order: start with *cursor at 0. False after the last. */
bool fog_next_patch(const struct fog *fog, uint32_t *cursor, struct rect *patch);

#endif
