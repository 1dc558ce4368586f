/* Lines of moves: "n", "north", "nnee", "3n 2e", "2 up", and arrow keys. */
#include "protocol/direction.h"
#include "server/session/text/state.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS " \t,"

size_t arrow_parse(const char *bytes, size_t count, enum direction *direction)
{
    static const enum direction arrows[] = {NORTH, SOUTH, EAST, WEST};
    if (count < 3 || bytes[0] != ESCAPE || (bytes[1] != '[' && bytes[1] != 'O') || bytes[2] < 'A' ||
        bytes[2] > 'D')
        return 0;
    *direction = arrows[bytes[2] - 'A'];
    return 3;
}

/* Reads one direction with its count. Returns what follows it, or NULL if there is no such. */
static const char *read_leg(const char *at, enum direction *direction, int *repeat)
{
    *repeat = 1;
    if (isdigit((unsigned char)*at)) {
        char *end = NULL;
        long count = strtol(at, &end, 10);
        if (count < 1 || count > RUN_MAX_REPEAT)
            return NULL;
        *repeat = (int)count;
        at = end + strspn(end, " ");
    }
    size_t length = 0;
    while (length <= strlen("north") && isalpha((unsigned char)at[length]))
        length++;
    if (length == 0)
        length = arrow_parse(at, strnlen(at, 3), direction);
    else if (!direction_parse(at, length, direction))
        length = direction_parse(at, 1, direction);
    return length == 0 ? NULL : at + length + strspn(at + length, SEPARATORS);
}

bool run_start(struct run *run, const char *line)
{
    run_stop(run);
    for (const char *at = line; *at;) {
        struct run ignored;
        at = read_leg(at, &ignored.direction, &ignored.repeat);
        if (!at)
            return false;
    }
    buffer_add_text(&run->rest, line);
    return *line != '\0';
}

bool run_next(struct run *run, enum direction *direction)
{
    if (run_is_done(run))
        return false;
    if (run->repeat == 0) {
        const char *rest = buffer_text(&run->rest);
        buffer_take(&run->rest, (size_t)(read_leg(rest, &run->direction, &run->repeat) - rest));
    }
    run->repeat--;
    run->has_begun = true;
    *direction = run->direction;
    return true;
}

bool run_is_done(const struct run *run)
{
    return run->repeat == 0 && run->rest.length == 0;
}

void run_stop(struct run *run)
{
    buffer_clear(&run->rest);
    run->repeat = 0;
    run->has_begun = false;
}
