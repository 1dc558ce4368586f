/* What a chart knows, as text. */
#ifndef RUNNER_SKETCH_H
#define RUNNER_SKETCH_H

#include "client/lib/chart.h"

#include <stdio.h>

/* A new map message: the reply to a request for that region, in one part. */
json_t *sketch_map(const struct chart *chart, struct rect region);

/* The player's surroundings, as much as fits a terminal, with a caption. */
void sketch_print(const struct chart *chart, FILE *out);

#endif
