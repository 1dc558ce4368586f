/* The riddles on chests. A new kind is a file here and a row in riddle.c. */
#ifndef GAME_QUEST_RIDDLE_H
#define GAME_QUEST_RIDDLE_H

#include "base/random.h"
#include "protocol/types.h"

#include <stdio.h>

enum judgement {
    ANSWER_MALFORMED,
    ANSWER_WRONG,
    ANSWER_RIGHT,
};

struct riddle_kind {
    const char *name;
    const char *form; /* a sentence on what an answer looks like */
    void (*draw)(struct riddle *riddle, struct random *random);
    enum judgement (*judge)(const struct riddle *riddle, const char *answer);
    /* These write the question and then its rules, or the answer and then lines of working. Each
     * returns the length of its first part. */
    int (*ask)(const struct riddle *riddle, FILE *out);
    int (*solve)(const struct riddle *riddle, FILE *out);
};

extern const struct riddle_kind riddle_isbn, riddle_happy, riddle_birthday;

struct riddle riddle_draw(struct random *random);
const struct riddle_kind *riddle_kind_of(const struct riddle *riddle);

/* Reads whole numbers with blanks or commas between them, in brackets or not. Returns how many, or
 * -1 if there is anything else or there are more than most. */
int riddle_read_numbers(const char *text, int *numbers, int most);

/* isbn.c. Reads 13 digits, passing over hyphens, blanks and commas. */
enum {
    ISBN_DIGITS = 13
};
bool isbn_read(const char *text, char digits[ISBN_DIGITS + 1]);
bool isbn_has_book_prefix(const char *digits);

/* birthday.c */
enum {
    BIRTHDAY_FEWEST = 2,
    BIRTHDAY_MOST = 60
};
double birthday_chance(int people);

#endif
