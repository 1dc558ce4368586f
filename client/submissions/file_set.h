/* One submission's files, in memory. Zeroed memory is an empty set. */
#ifndef SUBMISSIONS_FILE_SET_H
#define SUBMISSIONS_FILE_SET_H

#include "base/buffer.h"
#include "protocol/error.h"

struct file {
    char *path;
    struct buffer contents;
    int nesting; /* how many of the student's archives it lay in */
};

struct file_set {
    struct file *items;
    size_t count, capacity;
};

/* Takes over file. */
void file_set_add(struct file_set *files, struct file file);
void file_set_release(struct file_set *files);

/* name is taken in folder. NULL if there is no such file. */
struct file *file_set_find(const struct file_set *files, const char *folder, const char *name);
bool file_set_has_folder(const struct file_set *files, const char *folder);
void file_set_remove(struct file_set *files, struct file *file);

/* Sorts them, and leaves one file for each path. Fails if it cannot tell which. */
bool file_set_settle(struct file_set *files, struct error *error);

/* Makes folder the top, and drops what is outside it. */
void file_set_enter(struct file_set *files, const char *folder);
/* Enters a folder for as long as there is nothing but documents beside it. */
void file_set_unwrap(struct file_set *files);

/* Gives scripts and makefiles the line endings that their interpreters need. */
void file_set_mend_scripts(struct file_set *files);

/* Equal files give equal bytes. */
void file_set_write_tar(const struct file_set *files, struct buffer *tar);

#endif
