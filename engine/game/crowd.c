#include "engine/game/crowd.h"

#include "engine/game/hash.h"

#include <stdlib.h>

/* Most look-ups are for tiles with nobody on them, and those end soonest in a sparse table. */
enum {
    SLOTS_PER_MEMBER = 4
};

static struct crowd_tile *slot_for(const struct crowd *crowd, uint32_t key)
{
    uint32_t slot = key_slot(key, crowd->capacity);
    while (crowd->tiles[slot].key != 0 && crowd->tiles[slot].key != key)
        slot = (slot + 1) & (crowd->capacity - 1);
    return &crowd->tiles[slot];
}

bool crowd_reserve(struct crowd *crowd, int members)
{
    if ((uint32_t)members * SLOTS_PER_MEMBER <= crowd->capacity)
        return true;
    struct crowd grown = {.capacity = SLOTS_PER_MEMBER};
    while (grown.capacity < (uint32_t)members * SLOTS_PER_MEMBER)
        grown.capacity *= 2;
    grown.tiles = calloc(grown.capacity, sizeof *grown.tiles);
    if (!grown.tiles)
        return false;
    for (uint32_t i = 0; i < crowd->capacity; i++)
        if (crowd->tiles[i].key != 0)
            *slot_for(&grown, crowd->tiles[i].key) = crowd->tiles[i];
    free(crowd->tiles);
    *crowd = grown;
    return true;
}

void crowd_release(struct crowd *crowd)
{
    free(crowd->tiles);
    *crowd = (struct crowd){0};
}

void crowd_add(struct crowd *crowd, struct crowd_link *member, struct point at)
{
    struct crowd_tile *tile = slot_for(crowd, point_key(at));
    if (tile->count++ == 0) {
        tile->key = point_key(at);
        tile->first = member;
        *member = (struct crowd_link){.previous = member, .next = member};
        return;
    }
    *member = (struct crowd_link){.previous = tile->first->previous, .next = tile->first};
    member->previous->next = member;
    member->next->previous = member;
}

/* A hole would end the search for those that were pushed past this slot, so they move up. */
static void vacate(struct crowd *crowd, uint32_t hole)
{
    uint32_t mask = crowd->capacity - 1;
    for (uint32_t slot = (hole + 1) & mask; crowd->tiles[slot].key != 0; slot = (slot + 1) & mask) {
        uint32_t home = key_slot(crowd->tiles[slot].key, crowd->capacity);
        if (((slot - home) & mask) >= ((slot - hole) & mask)) {
            crowd->tiles[hole] = crowd->tiles[slot];
            hole = slot;
        }
    }
    crowd->tiles[hole] = (struct crowd_tile){0};
}

void crowd_remove(struct crowd *crowd, struct crowd_link *member, struct point at)
{
    struct crowd_tile *tile = slot_for(crowd, point_key(at));
    member->previous->next = member->next;
    member->next->previous = member->previous;
    if (tile->first == member)
        tile->first = member->next;
    if (--tile->count == 0)
        vacate(crowd, (uint32_t)(tile - crowd->tiles));
}

const struct crowd_tile *crowd_at(const struct crowd *crowd, struct point at)
{
    return slot_for(crowd, point_key(at));
}
