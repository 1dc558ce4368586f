/* Which students of the roster one submission's label names. */
#ifndef SUBMISSIONS_CLAIMS_H
#define SUBMISSIONS_CLAIMS_H

#include "client/submissions/roster_index.h"

/* Of two submissions for one student, the surer one counts. */
enum certainty {
    CERTAIN_NOT,
    CERTAIN_IN_PART,
    CERTAIN_BY_GROUP,
    CERTAIN_BY_NAME,
    CERTAIN_BY_ID,
};

struct claim {
    enum certainty certainty;
    json_t *places; /* of its students. Without certainty, of those that it might be. */
    char *remark;   /* for each of them, or for its own row; may be NULL */
};

struct matcher {
    const struct students *students;
    const struct roster_index *index;
    json_t *prefixes; /* from claims_find_prefixes */
};

/* A new object whose keys are the beginnings, like "maze-", that most plain labels share. */
json_t *claims_find_prefixes(const struct submissions *submissions);
/* The length of the longest of them that name has, or 0. */
size_t claims_prefix_length(const json_t *prefixes, const char *name);

struct claim claim_make(const struct matcher *matcher, const struct submission *submission);
void claim_release(struct claim *claim);

#endif
