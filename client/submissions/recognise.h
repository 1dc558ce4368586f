/* From a submission's files to its recipe. */
#ifndef SUBMISSIONS_RECOGNISE_H
#define SUBMISSIONS_RECOGNISE_H

#include "client/submissions/file_set.h"
#include "client/submissions/recipe.h"

/* Also leaves the files as the recipe needs them: unwrapped, and mended. *has_main says whether
 * the code shows where it starts. The error says how to settle what is not understood. */
bool recognise(struct file_set *files, struct recipe *recipe, bool *has_main, struct error *error);

bool recognise_is_source(const char *path);

#endif
