/* Downloads that a test describes, and builds in a folder of its own. */
#ifndef TESTS_SUBMISSIONS_FIXTURES_H
#define TESTS_SUBMISSIONS_FIXTURES_H

#include "base/buffer.h"
#include "client/submissions/submissions.h"

/* A list of them ends with a zeroed one. A path that ends with / is a folder. */
struct item {
    const char *path, *text;
    const struct item *inside; /* makes it an archive, of the kind that its name says */
    const char *link, *hard_link;
    size_t filler; /* how many zeros follow the text */
};

#define ITEMS(...) ((const struct item[]){__VA_ARGS__, {0}})
#define PYTHON "import sys\nsys.stdin.read()\n"

/* cmocka's setup and teardown: the test runs in an empty folder. */
int scratch_enter(void **state);
int scratch_leave(void **state);
#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

void pack(const char *name, const struct item *items, struct buffer *out);
void save(const char *path, const void *bytes, size_t length);
/* Replaces whatever is at path with an archive if its name says so, and else with a folder. */
void make_download(const char *path, const struct item *items);
struct submissions read_download(const char *path, const struct item *items, bool is_single);

/* Adds the paths of its files, or with folder unpacks them there. */
void unpack(const struct submission *submission, const char *folder, struct buffer *paths);
/* Each as "LABEL: PATH PATH" or "LABEL! PROBLEM", with " | " between. Releases them. */
void expect_submissions(struct submissions submissions, const char *expected);

#endif
