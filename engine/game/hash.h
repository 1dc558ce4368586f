/* Points as the keys of hash tables. */
#ifndef GAME_HASH_H
#define GAME_HASH_H

#include "protocol/types.h"

/* Never 0, which can therefore mark an empty slot. */
static inline uint32_t point_key(struct point at)
{
    return ((uint32_t)at.y << 16 | (uint32_t)at.x) + 1;
}

static inline struct point key_point(uint32_t key)
{
    return (struct point){(int)((key - 1) & 0xffff), (int)((key - 1) >> 16)};
}

/* Where to look first. Multiplying by the golden ratio spreads neighbours far apart. */
static inline uint32_t key_slot(uint32_t key, uint32_t capacity)
{
    return (uint32_t)((uint64_t)(key * UINT32_C(2654435769)) * capacity >> 32);
}

#endif
