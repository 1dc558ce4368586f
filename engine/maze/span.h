/* A stretch of borrowed text, read by taking pieces off its front. A set is a string of ASCII. */
#ifndef MAZE_SPAN_H
#define MAZE_SPAN_H

#include <assert.h>

#include "protocol/types.h"

struct span {
    const char *bytes;
    size_t length;
};

enum {
    CHARACTER_BAD_BYTE = 0x110000, /* plus the byte: it is not UTF-8. No code point is this high. */
};

bool span_is(struct span span, const char *text);
/* All before the first byte that is in set, which stays. */
struct span span_take_until(struct span *span, const char *set);
/* Drops the first byte if it is in set. */
bool span_skip(struct span *span, const char *set);

bool span_take_digit(struct span *span, int *digit);
/* Decimal digits, without a sign. A number too large for an int becomes INT_MAX. */
bool span_take_number(struct span *span, int *number);

static inline struct span span_take(struct span *span, size_t length)
{
    assert(length <= span->length);
    struct span front = {span->bytes, length};
    span->bytes += length;
    span->length -= length;
    return front;
}

uint32_t span_take_wide_character(struct span *span); /* the slow path of what follows */

/* One code point of UTF-8, or one bad byte. The span must not be empty. */
static inline uint32_t span_take_character(struct span *span)
{
    uint8_t first = (uint8_t)span->bytes[0];
    if (first >= 0x80)
        return span_take_wide_character(span);
    span_take(span, 1);
    return first;
}

#endif
