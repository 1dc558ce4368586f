/* Names as the words that stay the same however they are typed. */
#ifndef SUBMISSIONS_SPELLING_H
#define SUBMISSIONS_SPELLING_H

#include "base/basics.h"

enum {
    MOST_WORDS = 32 /* the last one takes in any further ones */
};

/* "Núñez-O'Neil, Ana" is nunez, oneil and ana. */
struct words {
    char *letters; /* of them all, with nothing between */
    size_t starts[MOST_WORDS + 1];
    int count;
};

struct words words_of(const char *text);
void words_release(struct words *words);

/* A new string of the words from first up to end. */
char *words_join(const struct words *words, int first, int end);

/* A new string of all the words. */
char *spelling_fold(const char *text);

#endif
