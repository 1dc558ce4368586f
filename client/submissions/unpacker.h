/* Gathers the files of one submission, within its limits. */
#ifndef SUBMISSIONS_UNPACKER_H
#define SUBMISSIONS_UNPACKER_H

#include "client/submissions/file_set.h"
#include "client/submissions/listing.h"
#include "client/submissions/submissions.h"

struct unpacker;

/* Borrows both. download_bytes counts what all the unpackers of a download have kept. */
struct unpacker *unpacker_new(const struct submission_limits *limits, size_t *download_bytes);

/* The entry is home or lies in it, and home is to be known as place in the submission. No link may
 * leave home. After a refusal, further entries are not read. */
void unpacker_add(struct unpacker *unpacker, struct listing *listing, const struct entry *entry,
                  const char *home, const char *place);

/* Frees the unpacker. Hands over the files, or else says what was refused. */
bool unpacker_finish(struct unpacker *unpacker, struct file_set *files, struct error *error);

#endif
