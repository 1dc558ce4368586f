#include "engine/maze/span.h"

#include <limits.h>
#include <string.h>

#include "base/unicode.h"

static bool is_in(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

bool span_is(struct span span, const char *text)
{
    return span.length == strlen(text) && memcmp(span.bytes, text, span.length) == 0;
}

struct span span_take_until(struct span *span, const char *set)
{
    size_t length = 0;
    while (length < span->length && !is_in(span->bytes[length], set))
        length++;
    return span_take(span, length);
}

bool span_skip(struct span *span, const char *set)
{
    if (!span->length || !is_in(span->bytes[0], set))
        return false;
    span_take(span, 1);
    return true;
}

bool span_take_digit(struct span *span, int *digit)
{
    if (!span->length || span->bytes[0] < '0' || span->bytes[0] > '9')
        return false;
    *digit = span_take(span, 1).bytes[0] - '0';
    return true;
}

bool span_take_number(struct span *span, int *number)
{
    if (!span_take_digit(span, number))
        return false;
    for (int digit = 0; span_take_digit(span, &digit);)
        *number = *number > (INT_MAX - digit) / 10 ? INT_MAX : *number * 10 + digit;
    return true;
}

uint32_t span_take_wide_character(struct span *span)
{
    int32_t character = UNICODE_INVALID;
    struct span taken = span_take(span, unicode_decode(span->bytes, span->length, &character));
    return character == UNICODE_INVALID ? (uint32_t)CHARACTER_BAD_BYTE + (uint8_t)taken.bytes[0]
                                        : (uint32_t)character;
}
