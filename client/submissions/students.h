/* Who handed in what. */
#ifndef SUBMISSIONS_STUDENTS_H
#define SUBMISSIONS_STUDENTS_H

#include "client/submissions/submissions.h"
#include "protocol/names.h"

#include <jansson.h>

struct student {
    struct name name; /* no two have the same key, and it is safe as the name of a file */
    char *real_name;  /* "Ada Example"; NULL if unknown */
    json_t *details;  /* the roster's columns; NULL if not on it */
    int line;         /* in the roster; 0 if not on it */
    const struct submission *submission; /* NULL if missing. A group's members share one. */
    char *remark; /* a sentence for the teacher, as on a doubtful match; may be NULL */
};

/* Those of the roster in its order, and then one for each submission that matched nobody. */
struct students {
    struct student *items;
    size_t count;
};

/* roster is a path, or NULL; column is as for class_list_read. Borrows submissions. Release the
 * students either way. */
bool students_match(struct students *students, const struct submissions *submissions,
                    const char *roster, const char *column, struct error *error);
void students_release(struct students *students);

#endif
