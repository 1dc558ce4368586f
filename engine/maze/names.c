#include "engine/maze/names.h"

#include "engine/maze/bundled.h"

#include <stdio.h>
#include <string.h>

bool maze_names_parse_spec(const char *text, struct maze_spec *spec, struct maze_error *error)
{
    if (maze_spec_parse(text, spec, error))
        return true;
    char typed[32] = "";
    struct guess guess = {.typed = typed};
    if (sscanf(text, "gen:%31[^:,]", typed) == 1)
        for (size_t i = 0; maze_generator_name(i); i++)
            guess_offer(&guess, maze_generator_name(i));
    if (guess.best && strcmp(guess.best, typed) != 0)
        maze_error_append(error, " (did you mean %s?)", guess.best);
    return false;
}

void maze_names_of_bundled(struct buffer *list, struct guess *guess)
{
    for (size_t i = 0; bundled_maze_at(i); i++) {
        if (list)
            buffer_printf(list, "%s%s", i > 0 ? ", " : "", bundled_maze_at(i)->name);
        if (guess)
            guess_offer(guess, bundled_maze_at(i)->name);
    }
}
