/* A picture of a maze, for pages that hold several. */
#ifndef MAZE_FORMATS_SVG_H
#define MAZE_FORMATS_SVG_H

#include "engine/maze/par.h"

#include <stdio.h>

/* A walk from the start. */
struct svg_trail {
    const uint8_t *directions; /* of enum direction, but never STAY */
    int64_t steps;
    const char *attributes;
};

/* An svg element without ids, which would clash in a page. Later trails lie on top. */
void svg_write_inline(const struct maze *maze, const struct svg_trail *trails, size_t count,
                      FILE *file);

#endif
