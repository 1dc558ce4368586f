#include "engine/game/quest/riddle.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    NUMBER_MOST = 999999999
};

static const struct riddle_kind *const kinds[] = {&riddle_isbn, &riddle_happy, &riddle_birthday};

struct riddle riddle_draw(struct random *random)
{
    const struct riddle_kind *kind = kinds[random_below(random, COUNT_OF(kinds))];
    struct riddle riddle = {.kind = kind->name};
    kind->draw(&riddle, random);
    return riddle;
}

const struct riddle_kind *riddle_kind_of(const struct riddle *riddle)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(kinds[i]->name, riddle->kind) == 0)
            return kinds[i];
    return NULL;
}

int riddle_read_numbers(const char *text, int *numbers, int most)
{
    static const char separators[] = " ,[]";
    int count = 0;
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        char *rest = NULL;
        long number = isdigit((unsigned char)*text) ? strtol(text, &rest, 10) : -1;
        if (number < 0 || number > NUMBER_MOST || count == most)
            return -1;
        numbers[count++] = (int)number;
        text = rest;
    }
    return count;
}
