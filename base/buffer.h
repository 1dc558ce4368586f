/* A queue of bytes. Zeroed memory is an empty one, and an empty one holds no memory. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/basics.h"

#include <stdarg.h>
#include <string.h>

struct buffer {
    char *bytes;       /* the first byte not yet taken */
    uint32_t length;   /* of what is queued */
    uint32_t capacity; /* counted from bytes */
    uint32_t taken;    /* how far bytes lies into its allocation */
};

void buffer_clear(struct buffer *buffer);
void buffer_take(struct buffer *buffer, size_t count);

void buffer_grow(struct buffer *buffer, size_t count);

/* Room for count more bytes. The caller adds what it wrote there to length. */
static inline char *buffer_reserve(struct buffer *buffer, size_t count)
{
    if (!buffer->bytes || buffer->length + count > buffer->capacity)
        buffer_grow(buffer, count);
    return buffer->bytes + buffer->length;
}

static inline void buffer_add(struct buffer *buffer, const void *bytes, size_t count)
{
    if (count == 0)
        return;
    memcpy(buffer_reserve(buffer, count), bytes, count);
    buffer->length += (uint32_t)count;
}

void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_add_byte(struct buffer *buffer, char byte);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* The contents as a C string, good until the buffer changes. */
const char *buffer_text(struct buffer *buffer);

#endif
