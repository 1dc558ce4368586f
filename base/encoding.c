#include "base/encoding.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

static const char replacement[] = {'\xEF', '\xBF', '\xBD'};

static const struct form {
    const char *name; /* for iconv */
    const char *mark;
    size_t unit; /* in bytes. None takes more room in UTF-8 than the replacement does. */
} forms[] = {
    [ENCODING_UTF8] = {.name = "UTF-8", .mark = "\xEF\xBB\xBF", .unit = 1},
    [ENCODING_UTF16_LITTLE] = {.name = "UTF-16LE", .mark = "\xFF\xFE", .unit = 2},
    [ENCODING_UTF16_BIG] = {.name = "UTF-16BE", .mark = "\xFE\xFF", .unit = 2},
    [ENCODING_WINDOWS_1252] = {.name = "WINDOWS-1252", .unit = 1},
    [ENCODING_DOS_850] = {.name = "CP850", .unit = 1},
};

/* 0 if the bytes do not start with it. */
static size_t mark_length(const struct form *form, const char *bytes, size_t length)
{
    size_t size = form->mark ? strlen(form->mark) : 0;
    return size && length >= size && memcmp(bytes, form->mark, size) == 0 ? size : 0;
}

enum encoding encoding_of_mark(const char *bytes, size_t length)
{
    for (enum encoding encoding = 0; encoding < COUNT_OF(forms); encoding++)
        if (mark_length(&forms[encoding], bytes, length))
            return encoding;
    return ENCODING_UNKNOWN;
}

static struct decoded convert(iconv_t converter, size_t unit, char *from, size_t left)
{
    size_t room = (left / unit + 1) * sizeof replacement;
    char *to = malloc(room + 1);
    if (!to)
        return (struct decoded){0};
    struct decoded decoded = {.text = to, .is_exact = true};
    while (left && iconv(converter, &from, &left, &to, &room) == (size_t)-1) {
        size_t skipped = left < unit ? left : unit;
        from += skipped;
        left -= skipped;
        to = mempcpy(to, replacement, sizeof replacement);
        room -= sizeof replacement;
        decoded.is_exact = false;
    }
    *to = '\0';
    decoded.length = (size_t)(to - decoded.text);
    return decoded;
}

static struct decoded decode(enum encoding encoding, const char *bytes, size_t length)
{
    const struct form *form = &forms[encoding];
    iconv_t converter = iconv_open("UTF-8", form->name);
    if ((intptr_t)converter == -1)
        return (struct decoded){0};
    size_t mark = mark_length(form, bytes, length);
    struct decoded decoded = convert(converter, form->unit, (char *)bytes + mark, length - mark);
    iconv_close(converter);
    return decoded;
}

struct decoded encoding_decode(enum encoding encoding, const char *bytes, size_t length)
{
    if (encoding != ENCODING_UNKNOWN)
        return decode(encoding, bytes, length);
    if (length >= 2 && !(bytes[0] && bytes[1]))
        return decode(bytes[1] ? ENCODING_UTF16_BIG : ENCODING_UTF16_LITTLE, bytes, length);
    struct decoded decoded = decode(ENCODING_UTF8, bytes, length);
    if (decoded.is_exact)
        return decoded;
    free(decoded.text);
    return decode(ENCODING_WINDOWS_1252, bytes, length);
}
