/* All of one player's marks. It notes when each tile last changed, so that any number of readers
 * can catch up at their own pace with nothing queued for them. */
#ifndef EVENTS_DRAWING_H
#define EVENTS_DRAWING_H

#include "protocol/marks.h"

enum {
    DRAWING_MAX_TILES = 4096
};

/* Zeroed memory is an empty one. Only size may be read. */
struct drawing {
    size_t size; /* the tiles kept, with those whose marks were removed one by one */
    size_t capacity, order_capacity;
    struct drawn_tile *tiles;
    struct tile_place *order; /* row by row */
    int64_t version, cleared_at;
};

/* How far a reader has been told. Zeroed memory: nothing yet. */
struct drawing_cursor {
    int64_t version;
    int64_t cleared_at;
    /* Changes that fill several events go out row by row, and this is the place. */
    int64_t sweep_start;
    uint32_t sweep_next;
};

void drawing_release(struct drawing *drawing); /* and leaves it zeroed */

/* Ignores tiles that no maze has. False if some were left out to keep size within most, which may
 * be up to DRAWING_MAX_TILES. */
bool drawing_apply(struct drawing *drawing, const struct mark_change *change, size_t most);

/* NULL if the tile has no mark. */
const struct mark_look *drawing_at(const struct drawing *drawing, struct point at);

bool drawing_has_news(const struct drawing *drawing, const struct drawing_cursor *cursor);
/* The next event, but for its name. It borrows tiles, and may turn out to say nothing. */
struct marks_event drawing_next_news(const struct drawing *drawing, struct drawing_cursor *cursor,
                                     struct tile_mark tiles[MARK_TILES_PER_EVENT]);

#endif
