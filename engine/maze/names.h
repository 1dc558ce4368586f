/* Mazes as people name them, with the nearest match for a name that is mistyped. */
#ifndef MAZE_NAMES_H
#define MAZE_NAMES_H

#include "base/buffer.h"
#include "base/words.h"
#include "engine/maze/spec.h"

/* maze_spec_parse, which itself can only list the generators. */
bool maze_names_parse_spec(const char *text, struct maze_spec *spec, struct maze_error *error);

/* Adds "lesson, classic" and so on to list, and offers each name to guess. Either may be NULL. */
void maze_names_of_bundled(struct buffer *list, struct guess *guess);

#endif
