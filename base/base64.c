#include "base/base64.h"

#include <openssl/evp.h>
#include <string.h>

void base64_encode(const void *bytes, size_t count, struct buffer *out)
{
    char *place = buffer_reserve(out, (count + 2) / 3 * 4 + 1);
    out->length += (uint32_t)EVP_EncodeBlock((unsigned char *)place, bytes, (int)count);
}

bool base64_decode(const char *text, struct buffer *out)
{
    size_t length = strlen(text);
    size_t digits = strcspn(text, "= \t\r\n");
    /* The library counts the padding as bytes, and takes it anywhere. */
    size_t padding = length - digits;
    if (padding > 2 || strspn(text + digits, "=") != padding)
        return false;
    char *place = buffer_reserve(out, length + 1);
    int count = EVP_DecodeBlock((unsigned char *)place, (const unsigned char *)text, (int)length);
    out->length += count > 0 ? (uint32_t)((size_t)count - padding) : 0;
    return count >= 0;
}
