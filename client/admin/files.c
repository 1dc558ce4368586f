#include "client/admin/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    FILE_MAX_MIB = 64
};

bool read_file(const char *path, const char *kind, struct buffer *contents, struct error *error)
{
    const size_t most = (size_t)FILE_MAX_MIB << 20;
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    while (file && !feof(file) && !ferror(file) && contents->length <= most) {
        char *place = buffer_reserve(contents, BUFSIZ);
        contents->length += (uint32_t)fread(place, 1, BUFSIZ, file);
    }
    bool is_read = (file && !ferror(file)) ||
                   fail(error, ERROR_UNAVAILABLE, "cannot read %s: %s", path, strerror(errno));
    if (file && file != stdin)
        fclose(file);
    return is_read && (contents->length <= most ||
                       fail(error, ERROR_BAD_REQUEST, "%s is over the limit of %d MiB for %s", path,
                            FILE_MAX_MIB, kind));
}
