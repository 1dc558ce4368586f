/* A file as lines of characters, whatever its encoding and line endings. Nothing is kept per line,
 * so sixty million empty ones cost no memory. */
#ifndef MAZE_FORMATS_TEXT_H
#define MAZE_FORMATS_TEXT_H

#include "engine/maze/maze.h"
#include "engine/maze/span.h"

/* The lines not yet read. Copy it to read them twice. */
struct text {
    struct span rest;
    int number; /* of the next line in the file as saved */
};

/* Blanks are spaces and tabs. A column is one character, or one byte that is not UTF-8. */
struct line {
    struct span content; /* without its ending */
    int number;
    int width; /* in columns */
    int inked; /* the width less trailing blanks: 0 on a blank line */
};

/* Whether a file that starts like this is sure to be refused as binary. */
bool text_is_binary(struct span start);

/* Refuses a file that is binary or blank. The text has no blank lines above or below, and
 * borrows from file and from *storage, which the caller frees whatever the result. */
bool text_open(struct span file, struct text *text, char **storage, struct maze_error *error);

/* False at the end. */
bool text_next(struct text *text, struct line *line);

/* Reads up to most whole numbers with blanks between them, and returns how many. If there is more
 * on the line, *stray is the column where it starts, and otherwise 0. */
int line_numbers(const struct line *line, int numbers[], int most, int *stray);

#endif
