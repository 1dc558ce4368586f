/* Text that one person types and another reads: names and chat. */
#ifndef PROTOCOL_UNICODE_H
#define PROTOCOL_UNICODE_H

#include "protocol/error.h"

#include <stdarg.h>

enum {
    NAME_KEY_SIZE = 6 * NAME_MAX_CHARACTERS + 1, /* a folded character has at most 5 bytes */
    CHAT_MAX_CHARACTERS = 200,
};

/* The name of a player or a room. */
struct name {
    char text[NAME_SIZE];    /* in NFC, as it is shown */
    char key[NAME_KEY_SIZE]; /* case-folded too: equal keys are the same name */
};

bool name_parse(const char *text, struct name *name, struct error *error);
bool chat_check(const char *text, struct error *error);

/* Turns invalid bytes, controls and changes of direction into question marks. */
void unicode_make_printable(char *text);
/* vsnprintf, and then the same: for the arguments, and for a character that was cut in two. */
void unicode_vformat(char *text, size_t size, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

/* The first character in lower case, or '*' unless that is a letter one column wide. */
void name_initial(const char *name, char initial[5]);

/* How many terminal columns text fills. */
int unicode_width(const char *text);

#endif
