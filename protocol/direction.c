#include "protocol/direction.h"

#include <string.h>
#include <strings.h>

static const char *const words[][2] = {
    [NORTH] = {"north", "up"}, [EAST] = {"east", "right"}, [SOUTH] = {"south", "down"},
    [WEST] = {"west", "left"}, [STAY] = {"stay", "stay"},
};

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && strncasecmp(text, word, length) == 0;
}

bool direction_parse(const char *word, size_t length, enum direction *direction)
{
    /* South comes before stay, and so takes the "s". */
    for (enum direction each = NORTH; each <= STAY; each++) {
        const char *const *names = words[each];
        if (length == 1 ? (word[0] | 0x20) == names[0][0]
                        : is_word(word, length, names[0]) || is_word(word, length, names[1])) {
            *direction = each;
            return true;
        }
    }
    return false;
}

const char *direction_name(enum direction direction)
{
    return words[direction][0];
}
