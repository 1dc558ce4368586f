/* Random numbers that are the same on every platform. The generator is ChaCha8, a cipher, so that
 * a player who has seen part of a maze cannot work out the rest. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include "base/basics.h"

enum {
    SEED_TEXT_SIZE = 33,
    RANDOM_BLOCK_WORDS = 16,
    RANDOM_MAZE_STREAMS = 0x40000000, /* streams from here up are taken by maze_generate() */
};

/* 128 bits from which everything random in a round or a maze follows. */
struct seed {
    uint8_t bytes[16];
};

/* Private, and shown only so that it can live on the stack. A copy repeats the same numbers. */
struct random {
    uint32_t input[RANDOM_BLOCK_WORDS], output[RANDOM_BLOCK_WORDS];
    unsigned used;
};

/* The streams of one seed tell nothing about each other. */
void random_init(struct random *random, struct seed seed, uint32_t stream);
uint32_t random_next(struct random *random);
/* From 0 to bound - 1, each as likely as the next. bound must not be 0. */
uint32_t random_below(struct random *random, uint32_t bound);
/* The same from low to high, both included. */
int random_between(struct random *random, int low, int high);

/* Exactly 32 hex digits are those 128 bits; any other text is hashed. */
struct seed seed_from_text(const char *text);
struct seed seed_from_bytes(const char *text, size_t length);
void seed_to_text(struct seed seed, char text[SEED_TEXT_SIZE]);

#endif
