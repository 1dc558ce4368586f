/* A file that is written whole or not at all: what it replaces stays until the last moment. */
#ifndef LIB_ATOMIC_FILE_H
#define LIB_ATOMIC_FILE_H

#include "protocol/error.h"

#include <stdio.h>

enum file_privacy {
    FILE_ORDINARY, /* as the umask has it */
    FILE_PRIVATE,  /* mode 0600 */
};

struct atomic_file {
    FILE *out; /* write here; atomic_file_commit finds any failure */

    const char *label;
    char *path, *draft; /* NULL if it goes to a stream */
    FILE *stream;
};

/* Borrows path, which may be "-" for standard output, or a pipe or a device. After a success, end
 * with either of the other two. */
bool atomic_file_begin(struct atomic_file *file, const char *path, enum file_privacy privacy,
                       struct error *error);
bool atomic_file_commit(struct atomic_file *file, struct error *error);
void atomic_file_abort(struct atomic_file *file);

/* Whether path could be written now. A pipe or a device is not opened, and passes. */
bool atomic_file_check(const char *path, struct error *error);
/* Whether all so far is on the disk. */
bool atomic_file_flush(struct atomic_file *file, struct error *error);

#endif
