#include "client/submissions/spelling.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "client/submissions/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Unicode counts these as letters of their own, but people type them without the stroke. */
static const struct {
    int32_t character;
    const char *plain;
} strokes[] = {{U'ø', "o"}, {U'ł', "l"}, {U'đ', "d"}, {U'ı', "i"}, {U'æ', "ae"}, {U'œ', "oe"}};

static bool is_in_word(int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

static void add_letter(struct buffer *letters, int32_t character)
{
    for (size_t i = 0; i < COUNT_OF(strokes); i++) {
        if (strokes[i].character == character) {
            buffer_add_text(letters, strokes[i].plain);
            return;
        }
    }
    uint8_t bytes[4];
    buffer_add(letters, bytes, (size_t)utf8proc_encode_char(character, bytes));
}

/* Only accents: the marks of Hindi or Thai are vowels, which tell names apart. */
static bool is_dropped(int32_t character)
{
    return character == '\'' || (character >= 0x300 && character <= 0x36F);
}

struct words words_of(const char *text)
{
    uint8_t *mapped = NULL;
    utf8proc_map((const uint8_t *)text, 0, &mapped,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                     UTF8PROC_IGNORE | UTF8PROC_LUMP);
    struct words words = {0};
    struct buffer letters = {0};
    bool is_between = true;
    for (const char *rest = mapped ? (const char *)mapped : ""; *rest;) {
        int32_t character = unicode_next(&rest);
        if (is_dropped(character))
            continue;
        bool is_letter = is_in_word(character);
        if (is_letter && is_between && words.count < MOST_WORDS)
            words.starts[words.count++] = letters.length;
        if (is_letter)
            add_letter(&letters, character);
        is_between = !is_letter;
    }
    free(mapped);
    words.starts[words.count] = letters.length;
    words.letters = text_take(&letters);
    return words;
}

void words_release(struct words *words)
{
    free(words->letters);
}

char *words_join(const struct words *words, int first, int end)
{
    return text_copy(words->letters + words->starts[first],
                     words->starts[end] - words->starts[first]);
}

char *spelling_fold(const char *text)
{
    return words_of(text).letters;
}
