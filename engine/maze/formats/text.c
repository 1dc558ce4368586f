#include "engine/maze/formats/text.h"

#include <string.h>

#include "base/encoding.h"

static bool starts_with(struct span span, const char *prefix)
{
    return span.length >= strlen(prefix) && memcmp(span.bytes, prefix, strlen(prefix)) == 0;
}

/* Anything else is read where it lies, so that a byte which is not UTF-8 can be named. */
static bool is_utf16(struct span file)
{
    enum encoding encoding = encoding_of_mark(file.bytes, file.length);
    return encoding == ENCODING_UTF16_LITTLE || encoding == ENCODING_UTF16_BIG;
}

bool text_is_binary(struct span start)
{
    return !is_utf16(start) && start.length && memchr(start.bytes, '\0', start.length);
}

static bool refuse_binary(struct text text, const char *zero, struct maze_error *error)
{
    struct line line = {0};
    text.rest.length = (size_t)(zero - text.rest.bytes) + 1;
    while (text_next(&text, &line))
        continue;
    return maze_error(
        error, line.number, line.width,
        "not a text file: it has a zero byte (save the maze as plain text, in UTF-8)");
}

static bool ends_line(char byte)
{
    return byte == '\n' || byte == '\r';
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || ends_line(byte);
}

/* These two go by bytes, which is many times faster than by lines when there are millions. */
static void drop_blank_lines_below(struct text *text)
{
    size_t length = text->rest.length;
    size_t end = length;
    for (; length && is_blank(text->rest.bytes[length - 1]); length--)
        if (ends_line(text->rest.bytes[length - 1]))
            end = length - 1;
    text->rest.length = length ? end : 0;
}

static void drop_blank_lines_above(struct text *text)
{
    const char *bytes = text->rest.bytes;
    size_t start = 0;
    for (size_t i = 0; i < text->rest.length && is_blank(bytes[i]); i++) {
        if (!ends_line(bytes[i]))
            continue;
        start = i + 1;
        text->number += bytes[i] == '\r' || i == 0 || bytes[i - 1] != '\r';
    }
    if (start)
        span_take(&text->rest, start);
}

bool text_open(struct span file, struct text *text, char **storage, struct maze_error *error)
{
    *storage = NULL;
    if (is_utf16(file)) {
        /* What is broken becomes U+FFFD, to be refused where it stands. */
        struct decoded decoded =
            encoding_decode(encoding_of_mark(file.bytes, file.length), file.bytes, file.length);
        *storage = decoded.text;
        if (!*storage)
            return maze_error_memory(error);
        file = (struct span){.bytes = decoded.text, .length = decoded.length};
    }
    if (starts_with(file, "\xEF\xBB\xBF"))
        span_take(&file, 3);
    *text = (struct text){.rest = file, .number = 1};

    const char *zero = file.length ? memchr(file.bytes, '\0', file.length) : NULL;
    if (zero)
        return refuse_binary(*text, zero, error);
    drop_blank_lines_below(text);
    drop_blank_lines_above(text);
    return text->rest.length || maze_error(error, 1, 1, "the file is empty");
}

bool text_next(struct text *text, struct line *line)
{
    struct span rest = text->rest;
    if (!rest.length)
        return false;
    int width = 0;
    int inked = 0;
    while (rest.length && !ends_line(rest.bytes[0])) {
        uint32_t character = span_take_character(&rest);
        width++;
        if (character != ' ' && character != '\t')
            inked = width;
    }
    struct span content = {text->rest.bytes, text->rest.length - rest.length};
    *line =
        (struct line){.content = content, .number = text->number++, .width = width, .inked = inked};
    if (rest.length)
        span_take(&rest, starts_with(rest, "\r\n") ? 2 : 1);
    text->rest = rest;
    return true;
}

int line_numbers(const struct line *line, int numbers[], int most, int *stray)
{
    struct span rest = line->content;
    int count = 0;
    for (;; count++) {
        while (span_skip(&rest, " \t"))
            continue;
        if (count == most || !span_take_number(&rest, &numbers[count]))
            break;
    }
    *stray = rest.length ? (int)(rest.bytes - line->content.bytes) + 1 : 0;
    return count;
}
