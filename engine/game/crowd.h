/* Who stands on which tile, so that looking around costs the same however many play. Zeroed memory
 * is an empty crowd. */
#ifndef GAME_CROWD_H
#define GAME_CROWD_H

#include "protocol/types.h"

/* Lives inside a player. Those on one tile form a ring, in order of arrival. */
struct crowd_link {
    struct crowd_link *previous, *next;
};

struct crowd_tile {
    uint32_t key; /* 0 in an empty slot */
    int count;
    struct crowd_link *first;
};

struct crowd {
    struct crowd_tile *tiles; /* a hash table of the tiles that have someone on them */
    uint32_t capacity;
};

/* Makes room for that many members, so that adding never fails. False when out of memory. */
bool crowd_reserve(struct crowd *crowd, int members);
void crowd_release(struct crowd *crowd);

void crowd_add(struct crowd *crowd, struct crowd_link *member, struct point at);
void crowd_remove(struct crowd *crowd, struct crowd_link *member, struct point at);

/* Its count is 0 if nobody is there. */
const struct crowd_tile *crowd_at(const struct crowd *crowd, struct point at);

#endif
