#include "protocol/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    INVALID = -1
};

/* Steps over one character, or over one byte that is INVALID. */
static int32_t next_character(const char **text)
{
    int32_t character = INVALID;
    utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)*text, (utf8proc_ssize_t)strnlen(*text, 4), &character);
    *text += length > 0 ? length : 1;
    return length > 0 ? character : INVALID;
}

static bool is_printable(int32_t character)
{
    if (character == INVALID)
        return false;
    const utf8proc_property_t *property = utf8proc_get_property(character);
    switch (property->category) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return false;
    case UTF8PROC_CATEGORY_CF:
        /* Joiners have no direction, and emoji and Persian need them. */
        return property->bidi_class == UTF8PROC_BIDI_CLASS_BN;
    default:
        return true;
    }
}

static bool is_letter(int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

static bool fits_in_name(int32_t character, bool is_first)
{
    /* Some letters and marks are invisible, and would let two names look the same. */
    if (utf8proc_get_property(character)->ignorable)
        return false;
    utf8proc_category_t category = utf8proc_category(character);
    /* Hindi, Thai and others spell their vowels with marks. */
    if (category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC)
        return !is_first;
    return is_letter(character) || category == UTF8PROC_CATEGORY_ND || character == '_' ||
           character == '-' || character == '.';
}

static bool normalise(const char *text, utf8proc_option_t options, char *out, size_t size)
{
    uint8_t *mapped = NULL;
    utf8proc_ssize_t length =
        utf8proc_map((const uint8_t *)text, 0, &mapped,
                     UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | options);
    bool fits = length >= 0 && (size_t)length < size;
    if (fits)
        memcpy(out, mapped, (size_t)length + 1);
    free(mapped);
    return fits;
}

bool name_parse(const char *text, struct name *name, struct error *error)
{
    bool valid = normalise(text, 0, name->text, sizeof name->text);
    int count = 0;
    for (const char *rest = name->text; valid && *rest; count++)
        valid = fits_in_name(next_character(&rest), count == 0);
    if (valid && count >= 1 && count <= NAME_MAX_CHARACTERS &&
        normalise(name->text, UTF8PROC_CASEFOLD, name->key, sizeof name->key))
        return true;
    return fail(error, ERROR_BAD_NAME,
                "A name is 1 to %d letters or digits, and may hold _ - and . but no spaces.",
                NAME_MAX_CHARACTERS);
}

bool chat_check(const char *text, struct error *error)
{
    bool is_blank = true;
    int count = 0;
    for (; *text; count++) {
        int32_t character = next_character(&text);
        if (!is_printable(character))
            return fail(error, ERROR_BAD_REQUEST,
                        "The text must be UTF-8 without control or direction-changing characters.");
        is_blank &= character == ' ';
    }
    if (is_blank || count > CHAT_MAX_CHARACTERS)
        return fail(error, ERROR_BAD_REQUEST, "The text must be 1 to %d characters long.",
                    CHAT_MAX_CHARACTERS);
    return true;
}

void unicode_make_printable(char *text)
{
    const char *rest = text;
    while (*rest) {
        const char *start = rest;
        if (is_printable(next_character(&rest))) {
            memmove(text, start, (size_t)(rest - start));
            text += rest - start;
        } else {
            *text++ = '?';
        }
    }
    *text = '\0';
}

void unicode_vformat(char *text, size_t size, const char *format, va_list arguments)
{
    vsnprintf(text, size, format, arguments);
    unicode_make_printable(text);
}

void name_initial(const char *name, char initial[5])
{
    int32_t character = utf8proc_tolower(next_character(&name));
    if (!is_letter(character) || utf8proc_charwidth(character) != 1)
        character = '*';
    initial[utf8proc_encode_char(character, (uint8_t *)initial)] = '\0';
}

int unicode_width(const char *text)
{
    int width = 0;
    while (*text) {
        int32_t character = next_character(&text);
        width += character == INVALID ? 1 : utf8proc_charwidth(character);
    }
    return width;
}
