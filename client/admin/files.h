/* Files that a host names on the command line. */
#ifndef ADMIN_FILES_H
#define ADMIN_FILES_H

#include "base/buffer.h"
#include "protocol/error.h"

/* path may be "-" for standard input. kind, such as "a maze", is for when the file is too big. */
bool read_file(const char *path, const char *kind, struct buffer *contents, struct error *error);

#endif
