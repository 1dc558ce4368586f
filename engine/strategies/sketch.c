#include "engine/strategies/sketch.h"

#include "protocol/lines.h"

#include <stdio.h>

enum {
    ROOM_FOR_THE_LOOK = 128,
    TILES_PER_REQUEST = (REQUEST_MAX_BYTES - ROOM_FOR_THE_LOOK) / (sizeof "[4095,4095]," - 1),
};

static void add(struct sketch *sketch, struct point at, struct mark_look look)
{
    if (sketch->count < SKETCH_MOST_TILES)
        sketch->tiles[sketch->count++] = (struct tile_mark){.at = at, .look = look};
}

void sketch_add(struct sketch *sketch, struct point at, enum mark_color color)
{
    add(sketch, at, (struct mark_look){.color = color});
}

void sketch_add_number(struct sketch *sketch, struct point at, enum mark_color color, int number)
{
    struct mark_look look = {.color = color};
    snprintf(look.text, MARK_TEXT_MAX_CHARACTERS + 1, "%d", int_max(number, 0));
    add(sketch, at, look);
}

/* Takes tiles that look alike from the end of the first count. */
static void fill_request(const struct sketch *sketch, int count, struct mark_change *change)
{
    for (change->count = 0; count > 0 && change->count < TILES_PER_REQUEST; count--) {
        const struct tile_mark *tile = &sketch->tiles[count - 1];
        if (change->count > 0 && !mark_look_equal(&tile->look, &change->look))
            break;
        change->look = tile->look;
        change->tiles[change->count++] = tile->at;
    }
}

void sketch_send(const struct sketch *sketch,
                 void (*send)(void *context, const char *line, size_t length), void *context)
{
    struct mark_change change = {.clears = true, .sets_color = true, .sets_text = true};
    struct buffer line = {0};
    for (int left = sketch->count; left > 0 || change.clears; left -= change.count) {
        fill_request(sketch, left, &change);
        line.length = 0;
        mark_request_write(&change, &line);
        send(context, line.bytes, line.length);
        change.clears = false;
    }
    buffer_clear(&line);
}
