/* Where in a download the students are: at its top, or inside wrapping folders. */
#ifndef SUBMISSIONS_LAYOUT_H
#define SUBMISSIONS_LAYOUT_H

#include "client/submissions/listing.h"

/* A file or folder that lies directly in another. */
struct child {
    char *name;
    bool is_folder;
};

/* The child of folder that the entry is, or lies in. False if there is none, or if it is the
 * teacher's own, like a class list. Else the caller frees its name. */
bool layout_child(const struct entry *entry, const char *folder, struct child *child);

/* New strings. */
struct layout {
    char *folder;
    /* A folder further in, whose loose files are either a class or one student's program. Only
     * their contents can tell. NULL if there is no such doubt. */
    char *doubtful;
};

/* path is that of the download. */
struct layout layout_find(const struct listing *listing, const char *path);

/* Whether Moodle or Canvas named anything in it. */
bool layout_is_from_system(const struct listing *listing);

#endif
