#include "protocol/lines.h"

#include <string.h>

/* The length of the first line, or count if it has not ended. */
static size_t find_ending(const char *bytes, size_t count)
{
    const char *feed = memchr(bytes, '\n', count);
    size_t length = feed ? (size_t)(feed - bytes) : count;
    const char *carriage = memchr(bytes, '\r', length);
    return carriage ? (size_t)(carriage - bytes) : length;
}

static void trim_start(struct line *line)
{
    while (line->length > 0) {
        size_t skip = *line->text == ' ' || *line->text == '\t';
        if (line->length >= 3 && memcmp(line->text, "\xEF\xBB\xBF", 3) == 0)
            skip = 3;
        if (skip == 0)
            return;
        line->text += skip;
        line->length -= skip;
    }
}

enum line_status line_split(const char *bytes, size_t count, bool at_end, struct line *line)
{
    *line = (struct line){0};
    while (line->used < count) {
        const char *start = bytes + line->used;
        if (*start == '\n' || *start == '\r' || *start == '\0') {
            line->used++;
            continue;
        }
        size_t rest = count - line->used;
        size_t length = find_ending(start, rest > REQUEST_MAX_BYTES ? REQUEST_MAX_BYTES + 1 : rest);
        if (length > REQUEST_MAX_BYTES)
            return LINE_TOO_LONG;
        if (length == rest && !at_end)
            break;

        *line = (struct line){
            .text = start, .length = length, .used = line->used + length + (length < rest)};
        trim_start(line);
        if (line->length > 0)
            return LINE_FOUND;
    }
    return LINE_INCOMPLETE;
}
