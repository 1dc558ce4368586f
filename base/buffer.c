#include "base/buffer.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 512
};

void buffer_clear(struct buffer *buffer)
{
    if (buffer->bytes)
        free(buffer->bytes - buffer->taken);
    *buffer = (struct buffer){0};
}

void buffer_take(struct buffer *buffer, size_t count)
{
    if (count == buffer->length) {
        buffer_clear(buffer);
        return;
    }
    buffer->bytes += count;
    buffer->length -= (uint32_t)count;
    buffer->capacity -= (uint32_t)count;
    buffer->taken += (uint32_t)count;
}

void buffer_grow(struct buffer *buffer, size_t count)
{
    size_t needed = buffer->length + count;
    size_t capacity =
        needed + buffer->length < FIRST_CAPACITY ? FIRST_CAPACITY : needed + buffer->length;
    if (capacity > UINT32_MAX)
        out_of_memory();
    struct buffer grown = {.bytes = must(malloc(capacity)),
                           .length = buffer->length,
                           .capacity = (uint32_t)capacity,
                           .taken = 0};
    if (buffer->bytes)
        memcpy(grown.bytes, buffer->bytes, buffer->length);
    buffer_clear(buffer);
    *buffer = grown;
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_byte(struct buffer *buffer, char byte)
{
    *buffer_reserve(buffer, 1) = byte;
    buffer->length++;
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length <= 0)
        return;
    vsnprintf(buffer_reserve(buffer, (size_t)length + 1), (size_t)length + 1, format, arguments);
    buffer->length += (uint32_t)length;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(struct buffer *buffer)
{
    *buffer_reserve(buffer, 1) = '\0';
    return buffer->bytes;
}
