#include "engine/maze/formats/text.h"

#include <stdlib.h>
#include <string.h>

static bool starts_with(struct span span, const char *prefix)
{
    return span.length >= strlen(prefix) && memcmp(span.bytes, prefix, strlen(prefix)) == 0;
}

static bool is_utf16(struct span file)
{
    return starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF");
}

static char *put_utf8(char *out, uint32_t character)
{
    static const uint8_t lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *out++ = (char)(lead[more] | character >> 6 * more);
    while (more--)
        *out++ = (char)(0x80 | (character >> 6 * more & 0x3F));
    return out;
}

static uint32_t utf16_unit(struct span file, size_t index)
{
    const uint8_t *pair = (const uint8_t *)file.bytes + 2 * index;
    bool big_endian = (uint8_t)file.bytes[0] == 0xFE;
    return (uint32_t)pair[!big_endian] << 8 | pair[big_endian];
}

/* Half a surrogate pair or half a unit becomes U+FFFD, to be refused where it stands. */
static struct span utf16_to_utf8(struct span file, char *storage)
{
    const uint32_t replacement = 0xFFFD;
    size_t units = file.length / 2;
    char *out = storage;
    for (size_t i = 1; i < units; i++) {
        uint32_t character = utf16_unit(file, i);
        uint32_t next = i + 1 < units ? utf16_unit(file, i + 1) : 0;
        if ((character & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            character = 0x10000 + ((character & 0x3FF) << 10 | (next & 0x3FF));
            i++;
        } else if ((character & 0xF800) == 0xD800) {
            character = replacement;
        }
        out = put_utf8(out, character);
    }
    if (file.length % 2)
        out = put_utf8(out, replacement);
    return (struct span){storage, (size_t)(out - storage)};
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
        *storage = malloc(file.length / 2 * 3);
        if (!*storage)
            return maze_error_memory(error);
        file = utf16_to_utf8(file, *storage);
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
    *line = (struct line){content, text->number++, width, inked};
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
