/* The plain types that the rules and the wire have in common. No functions to link. */
#ifndef PROTOCOL_TYPES_H
#define PROTOCOL_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

/* x runs right and y down, from 0. */
struct point {
    int x, y;
};

struct rect {
    int x, y, width, height;
};

enum direction {
    NORTH,
    EAST,
    SOUTH,
    WEST,
    STAY,
};

/* A tile is the character that stands for it on the wire. */
enum {
    TILE_WALL = '#',
    TILE_FLOOR = ' ',
    TILE_TREASURE = 'T',
    TILE_EXIT = 'E',
    TILE_UNSEEN = '?',
    TILE_VISITED = '.',
};

/* 128 bits from which everything random in a round or a maze follows. */
struct seed {
    uint8_t bytes[16];
};

static inline struct point point_step(struct point from, enum direction direction)
{
    return (struct point){from.x + (direction == EAST) - (direction == WEST),
                          from.y + (direction == SOUTH) - (direction == NORTH)};
}

static inline bool point_equal(struct point a, struct point b)
{
    return a.x == b.x && a.y == b.y;
}

#endif
