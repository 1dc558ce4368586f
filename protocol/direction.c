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

static bool parse_word(const char *word, size_t length, enum direction *direction)
{
    for (enum direction each = NORTH; each <= STAY; each++) {
        if (is_word(word, length, words[each][0]) || is_word(word, length, words[each][1])) {
            *direction = each;
            return true;
        }
    }
    return false;
}

bool direction_parse(const char *word, size_t length, enum direction *direction)
{
    /* One more than the direction. A table, since no branch on a bot's next move is predicted. */
    static const uint8_t by_letter[UINT8_MAX + 1] = {
        ['n'] = NORTH + 1, ['e'] = EAST + 1, ['s'] = SOUTH + 1, ['w'] = WEST + 1};
    int found = length == 1 ? by_letter[(uint8_t)word[0] | 0x20] : 0;
    if (!found)
        return parse_word(word, length, direction);
    *direction = (enum direction)(found - 1);
    return true;
}

const char *direction_name(enum direction direction)
{
    return words[direction][0];
}
