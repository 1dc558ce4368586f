/* A bot that plans ahead sends many moves at once, in lines that differ only in their direction.
 * Once the first has been read as a request, the others need only be compared with it. */
#ifndef PROTOCOL_WALK_H
#define PROTOCOL_WALK_H

#include "protocol/types.h"

enum {
    WALK_MOST_MOVES = 64
};

struct walk {
    int count;
    enum direction directions[WALK_MOST_MOVES];
    size_t ends[WALK_MOST_MOVES]; /* of each one's line, among the bytes */
};

/* The bytes up to `first` are a line that request_recognise_move knows, with its ending. Reads at
 * most that many more of its like from behind it. */
void walk_read(const char *bytes, size_t count, size_t first, int most, struct walk *walk);

#endif
