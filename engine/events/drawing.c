#include "engine/events/drawing.h"

#include "base/memory.h"
#include "engine/maze/maze.h"

#include <stdlib.h>
#include <string.h>

struct drawn_tile {
    struct tile_mark mark;
    int64_t changed_at;
};

/* Sorted rather than hashed, so that no choice of tiles can make it slow. */
struct tile_place {
    uint32_t key, index;
};

void drawing_release(struct drawing *drawing)
{
    free(drawing->tiles);
    free(drawing->order);
    memset(drawing, 0, sizeof *drawing);
}

static bool is_in_range(struct point at)
{
    return at.x >= 0 && at.y >= 0 && at.x < MAZE_MAX_SIDE && at.y < MAZE_MAX_SIDE;
}

static uint32_t key_of(struct point at)
{
    return (uint32_t)at.y * MAZE_MAX_SIDE + (uint32_t)at.x;
}

/* The first place in order whose key is not less. */
static size_t place_of(const struct drawing *drawing, uint32_t key)
{
    size_t low = 0;
    for (size_t high = drawing->size; low < high;) {
        size_t middle = (low + high) / 2;
        if (drawing->order[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct drawn_tile *find(const struct drawing *drawing, struct point at)
{
    size_t place = place_of(drawing, key_of(at));
    bool is_there = place < drawing->size && drawing->order[place].key == key_of(at);
    return is_there ? &drawing->tiles[drawing->order[place].index] : NULL;
}

const struct mark_look *drawing_at(const struct drawing *drawing, struct point at)
{
    const struct drawn_tile *tile = is_in_range(at) ? find(drawing, at) : NULL;
    return tile && !mark_look_is_blank(&tile->mark.look) ? &tile->mark.look : NULL;
}

static struct drawn_tile *add(struct drawing *drawing, struct point at)
{
    size_t place = place_of(drawing, key_of(at));
    size_t index = drawing->size++;
    drawing->tiles =
        array_grow(drawing->tiles, &drawing->capacity, drawing->size, sizeof *drawing->tiles);
    drawing->order =
        array_grow(drawing->order, &drawing->order_capacity, drawing->size, sizeof *drawing->order);
    memmove(drawing->order + place + 1, drawing->order + place,
            (index - place) * sizeof *drawing->order);
    drawing->order[place] = (struct tile_place){.key = key_of(at), .index = (uint32_t)index};
    drawing->tiles[index] = (struct drawn_tile){.mark.at = at};
    return &drawing->tiles[index];
}

static void clear(struct drawing *drawing)
{
    int64_t version = drawing->version + 1;
    drawing_release(drawing);
    drawing->version = drawing->cleared_at = version;
}

/* Readers can then no longer be told of those removals, so they start afresh. */
static void forget_blanks(struct drawing *drawing)
{
    size_t blank = 0;
    while (blank < drawing->size && !mark_look_is_blank(&drawing->tiles[blank].mark.look))
        blank++;
    if (blank == drawing->size)
        return;
    struct drawing kept = {.version = drawing->version + 1, .cleared_at = drawing->version + 1};
    for (size_t place = 0; place < drawing->size; place++) {
        const struct tile_mark *mark = &drawing->tiles[drawing->order[place].index].mark;
        if (!mark_look_is_blank(&mark->look))
            *add(&kept, mark->at) = (struct drawn_tile){.mark = *mark, .changed_at = kept.version};
    }
    drawing_release(drawing);
    *drawing = kept;
}

static struct mark_look changed(struct mark_look look, const struct mark_change *change)
{
    if (!change->sets_color && !change->sets_text && !change->sets_walls)
        return (struct mark_look){0};
    if (change->sets_color)
        look.color = change->look.color;
    if (change->sets_walls)
        look.walls = change->look.walls;
    if (change->sets_text)
        memcpy(look.text, change->look.text, sizeof look.text);
    return look;
}

bool drawing_apply(struct drawing *drawing, const struct mark_change *change, size_t most)
{
    if (change->clears)
        clear(drawing);
    bool has_room = true;
    for (const struct point *at = change->tiles; at < change->tiles + change->count; at++) {
        if (!is_in_range(*at))
            continue;
        struct drawn_tile *tile = find(drawing, *at);
        struct mark_look before = tile ? tile->mark.look : (struct mark_look){0};
        struct mark_look after = changed(before, change);
        if (mark_look_equal(&before, &after))
            continue;
        if (!tile && drawing->size >= most && has_room)
            forget_blanks(drawing);
        if (!tile && drawing->size >= most) {
            has_room = false;
            continue;
        }
        tile = tile ? tile : add(drawing, *at);
        tile->mark.look = after;
        tile->changed_at = ++drawing->version;
    }
    return has_room;
}

bool drawing_has_news(const struct drawing *drawing, const struct drawing_cursor *cursor)
{
    return cursor->version < drawing->version;
}

struct marks_event drawing_next_news(const struct drawing *drawing, struct drawing_cursor *cursor,
                                     struct tile_mark tiles[MARK_TILES_PER_EVENT])
{
    bool is_first = cursor->version == 0 && cursor->sweep_next == 0;
    struct marks_event event = {.clears = is_first || cursor->cleared_at < drawing->cleared_at,
                                .tiles = tiles};
    if (event.clears)
        *cursor = (struct drawing_cursor){.cleared_at = drawing->cleared_at};
    if (cursor->sweep_next == 0)
        cursor->sweep_start = drawing->version;

    for (size_t place = place_of(drawing, cursor->sweep_next); place < drawing->size; place++) {
        const struct drawn_tile *tile = &drawing->tiles[drawing->order[place].index];
        if (tile->changed_at <= cursor->version ||
            (cursor->version == 0 && mark_look_is_blank(&tile->mark.look)))
            continue;
        if (event.count == MARK_TILES_PER_EVENT) {
            cursor->sweep_next = drawing->order[place].key;
            return event;
        }
        tiles[event.count++] = tile->mark;
    }
    cursor->version = cursor->sweep_start;
    cursor->sweep_next = 0;
    return event;
}
