#include "client/submissions/text.h"

#include "base/memory.h"
#include "base/unicode.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

char *text_format(const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return text_take(&text);
}

char *text_copy(const char *text, size_t length)
{
    return must(strndup(text, length));
}

char *text_take(struct buffer *buffer)
{
    char *text = must(strdup(buffer_text(buffer)));
    buffer_clear(buffer);
    return text;
}

void text_add_sentence(char **sentences, const char *format, ...)
{
    struct buffer text = {0};
    if (*sentences)
        buffer_printf(&text, "%s ", *sentences);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    free(*sentences);
    *sentences = text_take(&text);
    unicode_make_printable(*sentences);
}

bool text_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* fnmatch is slow, and one letter at either end rules out nearly every pattern. */
static bool may_fit(char letter, char wanted)
{
    return !isalnum((unsigned char)wanted) || tolower((unsigned char)letter) == tolower(wanted);
}

bool text_fits(const char *text, const char *patterns)
{
    size_t size = strlen(text);
    while (*patterns && size) {
        size_t length = strcspn(patterns, " ");
        char pattern[64] = "";
        if (may_fit(*text, *patterns) && may_fit(text[size - 1], patterns[length - 1])) {
            memcpy(pattern, patterns, length < sizeof pattern ? length : sizeof pattern - 1);
            if (fnmatch(pattern, text, FNM_CASEFOLD) == 0)
                return true;
        }
        patterns += length + (patterns[length] == ' ');
    }
    return false;
}
