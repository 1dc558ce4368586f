/* The one place where a file's bytes become UTF-8. */
#ifndef BASE_ENCODING_H
#define BASE_ENCODING_H

#include "base/basics.h"

enum encoding {
    ENCODING_UNKNOWN,
    ENCODING_UTF8,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
    ENCODING_WINDOWS_1252,
    ENCODING_DOS_850,
};

struct decoded {
    char *text; /* ends in a zero; the caller frees it. NULL if memory or iconv is lacking. */
    size_t length;
    bool is_exact; /* there is text, and no U+FFFD in it stands for broken bytes */
};

/* What the byte order mark at the front says, if there is one. */
enum encoding encoding_of_mark(const char *bytes, size_t length);

/* Drops the byte order mark. An unknown encoding is taken as a spreadsheet would have saved it:
 * UTF-16 if one of the first two bytes is zero, else UTF-8 if that fits, else Windows-1252. */
struct decoded encoding_decode(enum encoding encoding, const char *bytes, size_t length);

#endif
