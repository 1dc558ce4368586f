#include "server/cli/json_place.h"

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t\r\n");
}

/* Reads the value at *at, and moves on to what follows it and its comma or colon. */
static json_t *take_value(const char **at)
{
    json_error_t progress;
    json_t *value = json_loads(*at, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &progress);
    *at = skip_blanks(*at + progress.position);
    if (**at == ',' || **at == ':')
        *at = skip_blanks(*at + 1);
    return value;
}

/* Returns where key stands in the object at *at, or NULL. Moves *at to its value. */
static const char *find_key(const char **at, const char *key)
{
    if (**at != '{')
        return NULL;
    for (*at = skip_blanks(*at + 1); **at == '"'; json_decref(take_value(at))) {
        const char *start = *at;
        json_t *name = take_value(at);
        bool is_wanted = name && strcmp(json_string_value(name), key) == 0;
        json_decref(name);
        if (is_wanted)
            return start;
    }
    return NULL;
}

struct json_place json_place_of(const char *text, const char *const *path)
{
    const char *at = skip_blanks(text);
    const char *found = at;
    for (const char *key = NULL; *path && (key = find_key(&at, *path)); path++)
        found = key;

    struct json_place place = {.line = 1, .column = 1};
    for (; text < found; text++) {
        if (*text == '\n')
            place = (struct json_place){.line = place.line + 1, .column = 1};
        else
            place.column += (*text & 0xc0) != 0x80;
    }
    return place;
}
