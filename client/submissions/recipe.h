/* How a submission is built and run. */
#ifndef SUBMISSIONS_RECIPE_H
#define SUBMISSIONS_RECIPE_H

#include <stdbool.h>

/* Both commands are for sh -c, in the submission's folder. They get no network, and HOME and /tmp
 * are scratch space. Only what the build leaves in that folder is there for the run. */
struct recipe {
    const char *language; /* static: "Python"; "own commands" if its own file gave them */
    char *build;          /* NULL if there is nothing to do */
    char *run;
    bool speaks_mms;
    char *note; /* sentences on what was chosen or changed, for the student too; may be NULL */
    /* Static, and ending with a zeroed row: what the machine must have. May be NULL. */
    const struct recipe_need {
        const char *program, *package; /* "javac", and Debian's "default-jdk-headless" */
    } * needs;
};

#endif
