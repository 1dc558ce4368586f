#include "engine/maze/span.h"

#include <limits.h>
#include <string.h>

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

/* The length of the sequence of two to four bytes at the front, or 0 if it is not well formed. */
static size_t decode_sequence(struct span span, uint32_t *character)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const uint8_t *bytes = (const uint8_t *)span.bytes;
    size_t length = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8 || length > span.length)
        return 0;
    *character = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *character = *character << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = *character >= 0xD800 && *character <= 0xDFFF;
    return *character >= least[length] && *character <= 0x10FFFF && !surrogate ? length : 0;
}

uint32_t span_take_wide_character(struct span *span)
{
    uint32_t character = 0;
    size_t length = decode_sequence(*span, &character);
    uint8_t first = (uint8_t)span_take(span, length ? length : 1).bytes[0];
    return length ? character : (uint32_t)CHARACTER_BAD_BYTE + first;
}
