/* From the entries of a download to its submissions. */
#ifndef SUBMISSIONS_DOWNLOAD_H
#define SUBMISSIONS_DOWNLOAD_H

#include "client/submissions/listing.h"
#include "client/submissions/submissions.h"

/* Makes a submission for each student in folder, in the order of their labels. Returns how many of
 * them show where they start, as a whole program does and a module does not. */
size_t download_split(struct listing *listing, const char *folder,
                      const struct submission_limits *limits, struct submissions *submissions);

/* Makes one submission of it all. */
void download_take_whole(struct listing *listing, const char *label,
                         const struct submission_limits *limits, struct submissions *submissions);

#endif
