/* Lines from a server that is not there. No functions to link. */
#ifndef TESTS_ENGINE_EVENTS_TELL_H
#define TESTS_ENGINE_EVENTS_TELL_H

#include "tests/unit/harness.h"

#include "engine/events/known_map.h"

/* JSON is easier to read in C with ' for ". */
static inline void requote(char *text, char from, char to)
{
    for (char *quote = strchr(text, from); quote; quote = strchr(quote, from))
        *quote = to;
}

PRINTF_LIKE(2, 3) static inline bool tell(struct known_map *map, const char *format, ...)
{
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    requote(line, '\'', '"');
    struct message message;
    assert_true(message_parse(line, strlen(line), &message));
    bool is_new = known_map_update(map, &message);
    message_release(&message);
    return is_new;
}

#endif
