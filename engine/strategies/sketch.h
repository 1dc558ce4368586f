/* A picture of what a strategy is thinking, which becomes mark requests. */
#ifndef STRATEGIES_SKETCH_H
#define STRATEGIES_SKETCH_H

#include "protocol/marks.h"

enum {
    SKETCH_MOST_TILES = 1000, /* a move earns the right to name 1,024 */
};

/* Zeroed memory is a blank one. */
struct sketch {
    int count;
    struct tile_mark tiles[SKETCH_MOST_TILES];
};

/* Add what matters most first: it stays on top, and a full sketch takes no more. */
void sketch_add(struct sketch *sketch, struct point at, enum mark_color color);
void sketch_add_number(struct sketch *sketch, struct point at, enum mark_color color, int number);

/* Calls send for each of the requests, without their line endings, that replace a player's marks
 * with the sketch. */
void sketch_send(const struct sketch *sketch,
                 void (*send)(void *context, const char *line, size_t length), void *context);

#endif
