/* What a player draws on tiles for those who follow it, and how that is read and written. */
#ifndef PROTOCOL_MARKS_H
#define PROTOCOL_MARKS_H

#include "base/buffer.h"
#include "protocol/error.h"

#include <jansson.h>

enum {
    MARK_TEXT_MAX_CHARACTERS = 10,
    MARK_TEXT_SIZE = 4 * MARK_TEXT_MAX_CHARACTERS + 1,
    MARK_TILES_PER_REQUEST = 700, /* more than fit on a request's line */
    MARK_TILES_PER_EVENT = 256,   /* which keeps it under PART_MAX_BYTES */
};

/* How many tiles a player may name. Actions earn some too, lest a fast room starve a bot that draws
 * each turn. */
enum {
    MARK_ALLOWANCE_MOST = 16384,
    MARK_ALLOWANCE_PER_SECOND = 4096,
    MARK_ALLOWANCE_PER_ACTION = 1024,
};

enum mark_color {
    MARK_NO_COLOR,
    MARK_RED,
    MARK_ORANGE,
    MARK_YELLOW,
    MARK_GREEN,
    MARK_CYAN,
    MARK_BLUE,
    MARK_PURPLE,
    MARK_WHITE,
    MARK_GREY,
    MARK_BLACK,
    MARK_COLOR_COUNT,
};

/* Zeroed memory is no mark. */
struct mark_look {
    uint8_t color; /* enum mark_color */
    uint8_t walls; /* a bit for each enum direction */
    char text[MARK_TEXT_SIZE];
};

struct tile_mark {
    struct point at;
    struct mark_look look;
};

/* A mark request. */
struct mark_change {
    bool clears;
    bool sets_color, sets_text, sets_walls; /* with none of them, the tiles lose all three */
    struct mark_look look;
    int count;
    struct point tiles[MARK_TILES_PER_REQUEST];
};

struct marks_event {
    const char *name;
    bool clears;
    int count;
    const struct tile_mark *tiles;
};

/* Reads a request, a replay's record of one, or a tile of an event. */
bool mark_change_read(const json_t *object, struct mark_change *change, struct error *error);
/* Drops the tiles outside a maze of that size. False if the change then does nothing. */
bool mark_change_crop(struct mark_change *change, int width, int height);

/* Appends the whole request, without a line ending. */
void mark_request_write(const struct mark_change *change, struct buffer *out);

/* These append the members of a JSON object, each with a comma before it. */
void mark_change_write(const struct mark_change *change, struct buffer *out);
void marks_event_write(const struct marks_event *event, struct buffer *out);

bool mark_look_is_blank(const struct mark_look *look);
bool mark_look_equal(const struct mark_look *a, const struct mark_look *b);

#endif
