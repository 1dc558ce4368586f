/* Where a key stands in JSON text, which the parser does not remember. */
#ifndef CLI_JSON_PLACE_H
#define CLI_JSON_PLACE_H

struct json_place {
    int line, column; /* from 1 */
};

/* text must be valid JSON. path is the keys from the top, ending with NULL; the place is that of
 * the last one that could be found. */
struct json_place json_place_of(const char *text, const char *const *path);

#endif
