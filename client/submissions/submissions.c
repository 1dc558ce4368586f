#include "client/submissions/submissions.h"

#include "base/memory.h"
#include "client/submissions/download.h"
#include "client/submissions/layout.h"
#include "client/submissions/paths.h"
#include "client/submissions/recognise.h"

#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>

const struct submission_limits usual_submission_limits = {
    .bytes = 64 << 20, .files = 2000, .nesting = 3, .download_bytes = 1 << 30};

static const struct effort download_effort = {.entries = 500000, .bytes = INT64_C(8) << 30};

/* A folder may hold nothing but the zip that was downloaded into it. */
static void enter_lone_download(struct listing *listing)
{
    const struct entry *only = NULL;
    for (size_t i = 0; i < listing->count; i++) {
        struct child child;
        if (!layout_child(&listing->entries[i], "", &child))
            continue;
        free(child.name);
        if (only)
            return;
        only = &listing->entries[i];
    }
    if (!only || only->kind != ENTRY_FILE || !only->disk_path || !path_is_archive(only->path))
        return;
    struct listing inner;
    struct effort effort = download_effort;
    if (listing_of_archive(&inner, only->disk_path, NULL, &effort, &(struct error){0}) &&
        layout_is_from_system(&inner)) {
        listing_release(listing);
        *listing = inner;
    } else {
        listing_release(&inner);
    }
}

static bool list(struct listing *listing, const char *path, bool is_single, const char *ignored,
                 struct error *error)
{
    struct stat status;
    struct effort effort = download_effort;
    struct error cause;
    /* What is wrong with a single submission's archive is that student's problem. */
    bool is_archive = stat(path, &status) == 0 && S_ISREG(status.st_mode) && !is_single &&
                      !recognise_is_source(path);
    bool is_listed = is_archive ? listing_of_archive(listing, path, NULL, &effort, &cause)
                                : listing_of_disk(listing, path, ignored, &effort, &cause);
    return is_listed || fail(error, ERROR_BAD_REQUEST, "%.150s %s.", path, cause.message);
}

static void read_class(struct submissions *submissions, struct listing *listing, const char *path,
                       const struct submission_limits *limits)
{
    enter_lone_download(listing);
    struct layout layout = layout_find(listing, listing->path ? path : "");
    if (!layout.doubtful || download_split(listing, layout.doubtful, limits, submissions) < 2) {
        submissions_release(submissions);
        download_split(listing, layout.folder, limits, submissions);
    }
    free(layout.folder);
    free(layout.doubtful);
}

static void read_single(struct submissions *submissions, struct listing *listing, const char *path,
                        const struct submission_limits *limits)
{
    char *tidy = path_tidy(path);
    download_take_whole(listing, *tidy ? path_name(tidy) : "submission", limits, submissions);
    free(tidy);
}

bool submissions_read_within(struct submissions *submissions, const char *path, bool is_single,
                             const char *ignored, const struct submission_limits *limits,
                             struct error *error)
{
    *submissions = (struct submissions){0};
    /* libarchive gives names in the locale's encoding, and none that it cannot spell there. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), before = uselocale(utf8);
    struct listing listing;
    bool is_listed = list(&listing, path, is_single, ignored, error);
    if (is_listed)
        (is_single ? read_single : read_class)(submissions, &listing, path, limits);
    listing_release(&listing);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return is_listed && (submissions->count > 0 ||
                         fail(error, ERROR_BAD_REQUEST, "%.200s holds no submissions.", path));
}

bool submissions_read(struct submissions *submissions, const char *path, bool is_single,
                      const char *ignored, struct error *error)
{
    return submissions_read_within(submissions, path, is_single, ignored, &usual_submission_limits,
                                   error);
}

void submissions_release(struct submissions *submissions)
{
    for (size_t i = 0; i < submissions->count; i++) {
        struct submission *submission = &submissions->items[i];
        free(submission->label);
        free(submission->problem);
        free(submission->recipe.build);
        free(submission->recipe.run);
        free(submission->recipe.note);
        sender_release(&submission->sender);
        buffer_clear(&submission->files);
    }
    free(submissions->items);
    *submissions = (struct submissions){0};
}
