/* Chores with strings. Each that is returned is new, and the caller frees it. */
#ifndef SUBMISSIONS_TEXT_H
#define SUBMISSIONS_TEXT_H

#include "base/buffer.h"

#define DIGITS "0123456789"

char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);
char *text_copy(const char *text, size_t length);
/* Empties the buffer. */
char *text_take(struct buffer *buffer);

/* Adds a printable sentence to *sentences, which may be NULL. */
void text_add_sentence(char **sentences, const char *format, ...) PRINTF_LIKE(2, 3);

bool text_starts_with(const char *text, const char *start);

/* Whether text fits one of the shell patterns, which spaces separate, in any letter case. */
bool text_fits(const char *text, const char *patterns);

#endif
