/* Bytes as text, for files that travel inside JSON. */
#ifndef BASE_BASE64_H
#define BASE_BASE64_H

#include "base/buffer.h"

/* Both append to out. */
void base64_encode(const void *bytes, size_t count, struct buffer *out);
bool base64_decode(const char *text, struct buffer *out);

#endif
