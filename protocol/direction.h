/* The words for the directions of a move. */
#ifndef PROTOCOL_DIRECTION_H
#define PROTOCOL_DIRECTION_H

#include "protocol/types.h"

/* Reads n, north, up and their like, in any letter case. */
bool direction_parse(const char *word, size_t length, enum direction *direction);

const char *direction_name(enum direction direction); /* "north" */

#endif
