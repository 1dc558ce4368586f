/* Looking through source code for a few words. Nothing here parses a language. */
#ifndef SUBMISSIONS_CODE_H
#define SUBMISSIONS_CODE_H

#include "base/buffer.h"

#include <jansson.h>

/* A new string, with spaces for comments: after # if is_python, and else as in C. Unless
 * keeps_strings, the same goes for what is in quotes. */
char *code_without_comments(const struct buffer *source, bool is_python, bool keeps_strings);

/* Finds whole words and signs, which spaces separate in the phrase and any blanks may in the code.
 * Returns where they end, or NULL. */
const char *code_find(const char *code, const char *phrase);
/* The same for several phrases, which | separates. */
bool code_has_any(const char *code, const char *phrases);

/* The name, dots included, that comes next in the code. A new string. */
char *code_next_name(const char *code);

/* Adds as keys the words of the lines that hold one of the phrases; of all lines, if that is NULL.
 * From "lib/util.c" come lib, util, c and util.c. */
void code_collect_words(const char *code, const char *phrases, json_t *words);

/* The name of the last type that Java code declares outside all braces, before end. With
 * must_be_public, only such a one counts. A new string, or NULL. */
char *code_outer_type(const char *code, const char *end, bool must_be_public);

#endif
