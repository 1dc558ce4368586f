/* The entries of a folder or an archive. Their names are read first and their contents on demand,
 * so that a limit can be charged to the right student before anything is unpacked. */
#ifndef SUBMISSIONS_LISTING_H
#define SUBMISSIONS_LISTING_H

#include "base/buffer.h"
#include "protocol/error.h"

enum entry_kind {
    ENTRY_FILE,
    ENTRY_FOLDER,
    ENTRY_LINK,
};

struct entry {
    enum entry_kind kind;
    char *path;        /* tidy, and UTF-8 */
    char *target;      /* of a link, from the top of the listing; NULL if it leads above that */
    const char *fault; /* static: why it is refused, to follow its name. NULL if it is not. */
    bool is_stray;     /* its path is absolute, or begins by climbing: it is in no folder */
    bool is_clone;     /* a folder that held .git */
    int64_t size;      /* as it claims */
    char *disk_path;   /* NULL in an archive */
    size_t position;   /* in the archive, from 1 */
};

/* What may still be passed over, junk included. A tar is unpacked even to be listed. */
struct effort {
    int64_t entries, bytes;
};

/* Junk is left out, and stands as an entry for the folder that held it. */
struct listing {
    struct entry *entries;
    size_t count, capacity;

    char *path;                 /* of the archive on disk, or else */
    const struct buffer *bytes; /* the archive itself */
    struct archive *archive;    /* open at position, or NULL */
    size_t position;
};

/* A folder is listed without following links, and without what is at ignored, which may be NULL. A
 * file is a listing of itself alone. An error's message follows the name of what was listed.
 * Release the listing either way. */
bool listing_of_disk(struct listing *listing, const char *path, const char *ignored,
                     struct effort *effort, struct error *error);
/* The same for an archive: the one at path, or if that is NULL the one in bytes, which it borrows.
 */
bool listing_of_archive(struct listing *listing, const char *path, const struct buffer *bytes,
                        struct effort *effort, struct error *error);
void listing_release(struct listing *listing);

/* Stops soon after most bytes, so more than that in out means that the file is too large. It is
 * quickest in the order of the entries. An error's message follows the entry's name. */
bool listing_load(struct listing *listing, const struct entry *entry, size_t most,
                  struct buffer *out, struct error *error);

#endif
