/* What a class has handed in, read from a folder or an archive as it was downloaded. */
#ifndef SUBMISSIONS_SUBMISSIONS_H
#define SUBMISSIONS_SUBMISSIONS_H

#include "base/buffer.h"
#include "base/secrets.h"
#include "client/submissions/labels.h"
#include "client/submissions/recipe.h"
#include "protocol/error.h"

struct submission {
    char *label;   /* its name in the download; printable UTF-8 */
    char *problem; /* a sentence on why it is not understood; NULL if recipe and files hold */
    bool is_late;
    bool is_clone;        /* of a Git repository */
    struct sender sender; /* whom the label names */
    struct recipe recipe;
    struct buffer files;    /* a tar archive of plain files and folders, with relative paths */
    char digest[HASH_SIZE]; /* of its paths, contents and recipe, and of no date or outer name */
};

struct submissions {
    struct submission *items;
    size_t count;
};

/* path holds a submission for each student; with is_single, it is one submission. Whatever is at
 * ignored, which may be NULL or lie inside path, is passed over. Release them either way. */
bool submissions_read(struct submissions *submissions, const char *path, bool is_single,
                      const char *ignored, struct error *error);
void submissions_release(struct submissions *submissions);

struct submission_limits {
    size_t bytes, files;   /* that one submission keeps */
    int nesting;           /* of archives in one submission */
    size_t download_bytes; /* that all of them keep */
};

extern const struct submission_limits usual_submission_limits;

/* submissions_read, with other limits than the usual ones. */
bool submissions_read_within(struct submissions *submissions, const char *path, bool is_single,
                             const char *ignored, const struct submission_limits *limits,
                             struct error *error);

#endif
