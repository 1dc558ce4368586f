/* A known map, written out for a program or for a person. */
#ifndef RUNNER_MAP_OUTPUT_H
#define RUNNER_MAP_OUTPUT_H

#include "engine/events/known_map.h"

#include <stdio.h>

/* A new map message: the reply to a request for that region, in one part. */
json_t *map_to_message(const struct known_map *map, struct rect region);

/* The player's surroundings, as much as fits a terminal, with a caption. */
void map_print(const struct known_map *map, FILE *out);

#endif
