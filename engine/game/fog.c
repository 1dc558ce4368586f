#include "engine/game/fog.h"

#include "engine/game/hash.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 2
};

struct fog_patch {
    uint32_t key; /* 0 in an empty slot */
    uint16_t seen[FOG_PATCH_SIDE], visited[FOG_PATCH_SIDE];
    int64_t changed_at;
};

static uint32_t key_of(struct point at)
{
    return point_key((struct point){(int)((unsigned)at.x / FOG_PATCH_SIDE),
                                    (int)((unsigned)at.y / FOG_PATCH_SIDE)});
}

/* The slot that holds key, or the empty one where it belongs. */
static struct fog_patch *slot_for(const struct fog *fog, uint32_t key)
{
    uint32_t slot = key_slot(key, fog->capacity);
    while (fog->patches[slot].key != 0 && fog->patches[slot].key != key)
        slot = (slot + 1) & (fog->capacity - 1);
    return &fog->patches[slot];
}

static bool grow(struct fog *fog)
{
    struct fog grown = *fog;
    grown.capacity = fog->capacity ? 2 * fog->capacity : FIRST_CAPACITY;
    grown.patches = calloc(grown.capacity, sizeof *grown.patches);
    if (!grown.patches)
        return false;
    for (uint32_t i = 0; i < fog->capacity; i++)
        if (fog->patches[i].key != 0)
            *slot_for(&grown, fog->patches[i].key) = fog->patches[i];
    free(fog->patches);
    *fog = grown;
    return true;
}

static struct fog_patch *patch_to_write(struct fog *fog, struct point at)
{
    uint32_t key = key_of(at);
    struct fog_patch *patch = fog->capacity ? slot_for(fog, key) : NULL;
    if (patch && patch->key == key)
        return patch;
    if (4 * (fog->count + 1) > 3 * fog->capacity && !grow(fog))
        return NULL;
    patch = slot_for(fog, key);
    patch->key = key;
    fog->count++;
    return patch;
}

static struct rect span_of(struct point from, uint32_t tiles)
{
    if (tiles == 0)
        return (struct rect){0};
    int first = __builtin_ctz(tiles);
    return (struct rect){from.x + first, from.y, 32 - __builtin_clz(tiles) - first, 1};
}

void fog_release(struct fog *fog)
{
    free(fog->patches);
    *fog = (struct fog){0};
}

size_t fog_bytes(const struct fog *fog)
{
    return fog->capacity * sizeof *fog->patches;
}

bool fog_see(struct fog *fog, struct point from, uint32_t tiles)
{
    fog->bounds = rect_union(fog->bounds, span_of(from, tiles));
    uint64_t rest = (uint64_t)tiles << (from.x % FOG_PATCH_SIDE);
    for (; rest != 0; rest >>= FOG_PATCH_SIDE, from.x += FOG_PATCH_SIDE) {
        struct fog_patch *patch = patch_to_write(fog, from);
        if (!patch)
            return false;
        patch->seen[from.y % FOG_PATCH_SIDE] |= (uint16_t)rest;
        patch->changed_at = fog->stamp;
    }
    return true;
}

void fog_visit(struct fog *fog, struct point at)
{
    slot_for(fog, key_of(at))->visited[at.y % FOG_PATCH_SIDE] |=
        (uint16_t)(1U << (at.x % FOG_PATCH_SIDE));
}

static bool see_row_by_row(struct fog *fog, const struct light *light)
{
    int outside = int_max(0, -light->corner.x);
    for (int y = 0; y < light->side; y++) {
        struct point from = {light->corner.x + outside, light->corner.y + y};
        if (light->rows[y] != 0 && !fog_see(fog, from, light->rows[y] >> outside))
            return false;
    }
    return true;
}

static bool see_in_one_patch(struct fog *fog, const struct light *light)
{
    struct point corner = light->corner;
    struct fog_patch *patch = patch_to_write(fog, corner);
    if (!patch)
        return false;
    uint32_t columns = 0, rows = 0;
    for (int y = 0; y < light->side; y++) {
        patch->seen[corner.y % FOG_PATCH_SIDE + y] |=
            (uint16_t)(light->rows[y] << corner.x % FOG_PATCH_SIDE);
        columns |= light->rows[y];
        rows |= (uint32_t)(light->rows[y] != 0) << y;
    }
    patch->changed_at = fog->stamp;
    struct rect lit = span_of((struct point){corner.x, corner.y + __builtin_ctz(rows)}, columns);
    lit.height = span_of(corner, rows).width;
    fog->bounds = rect_union(fog->bounds, lit);
    return true;
}

static bool fits_in_patch(int from, int side)
{
    return from >= 0 && from % FOG_PATCH_SIDE + side <= FOG_PATCH_SIDE;
}

bool fog_explore(struct fog *fog, const struct light *light)
{
    struct point corner = light->corner;
    bool fits = fits_in_patch(corner.x, light->side) && fits_in_patch(corner.y, light->side);
    if (!(fits ? see_in_one_patch(fog, light) : see_row_by_row(fog, light)))
        return false;
    fog_visit(fog, (struct point){corner.x + light->side / 2, corner.y + light->side / 2});
    return true;
}

struct fog_marks fog_read(const struct fog *fog, struct point from)
{
    if (fog->capacity == 0)
        return (struct fog_marks){0};
    /* An empty slot reads as nothing seen. */
    const struct fog_patch *patch = slot_for(fog, key_of(from));
    int row = from.y % FOG_PATCH_SIDE;
    int shift = from.x % FOG_PATCH_SIDE;
    return (struct fog_marks){.seen = (uint32_t)patch->seen[row] >> shift,
                              .visited = (uint32_t)patch->visited[row] >> shift};
}

int64_t fog_changed_at(const struct fog *fog, struct point at)
{
    return fog->capacity ? slot_for(fog, key_of(at))->changed_at : 0;
}

bool fog_next_patch(const struct fog *fog, uint32_t *cursor, struct rect *patch)
{
    while (*cursor < fog->capacity) {
        uint32_t key = fog->patches[(*cursor)++].key;
        if (key == 0)
            continue;
        struct point corner = key_point(key);
        *patch = (struct rect){corner.x * FOG_PATCH_SIDE, corner.y * FOG_PATCH_SIDE, FOG_PATCH_SIDE,
                               FOG_PATCH_SIDE};
        return true;
    }
    return false;
}

struct rect fog_bounds_within(const struct fog *fog, struct rect region)
{
    struct rect area = rect_intersect(fog->bounds, region);
    if (area.width == fog->bounds.width && area.height == fog->bounds.height)
        return area;

    struct rect bounds = {0};
    struct rect patch;
    for (uint32_t cursor = 0; fog_next_patch(fog, &cursor, &patch);) {
        struct rect part = rect_intersect(area, patch);
        for (struct point from = {part.x, part.y}; from.y < part.y + part.height; from.y++) {
            uint32_t row = fog_read(fog, from).seen & ((1U << part.width) - 1);
            bounds = rect_union(bounds, span_of(from, row));
        }
    }
    return bounds;
}
