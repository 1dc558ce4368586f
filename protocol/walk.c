#include "protocol/walk.h"

#include "protocol/direction.h"

#include <string.h>

static const char *next_quote(const char *at, const char *end)
{
    while (at < end && *at != '"')
        at++;
    return at;
}

void walk_read(const char *bytes, size_t count, size_t first, int most, struct walk *walk)
{
    static const char key[] = "\"dir\"";
    const char *end = bytes + count;
    const char *after_key = (char *)memmem(bytes, first, key, strlen(key)) + strlen(key);
    size_t head_length = (size_t)(next_quote(after_key, end) + 1 - bytes);
    const char *tail = next_quote(bytes + head_length, end);
    size_t tail_length = (size_t)(bytes + first - tail);

    most = int_min(most, WALK_MOST_MOVES);
    const char *at = bytes + first;
    for (walk->count = 0; walk->count < most; walk->count++) {
        if ((size_t)(end - at) < head_length || memcmp(at, bytes, head_length) != 0)
            return;
        const char *word = at + head_length;
        at = next_quote(word, end);
        if ((size_t)(end - at) < tail_length || memcmp(at, tail, tail_length) != 0 ||
            !direction_parse(word, (size_t)(at - word), &walk->directions[walk->count]))
            return;
        at += tail_length;
        walk->ends[walk->count] = (size_t)(at - bytes);
    }
}
