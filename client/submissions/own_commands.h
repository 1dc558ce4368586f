/* maze.txt, in which a submission gives its own commands. */
#ifndef SUBMISSIONS_OWN_COMMANDS_H
#define SUBMISSIONS_OWN_COMMANDS_H

#include "client/submissions/file_set.h"
#include "client/submissions/recipe.h"

#define OWN_COMMANDS_FILE "maze.txt"

/* Fills in what that file says, if there is one. With commands in it, its folder becomes the top.
 */
bool own_commands_read(struct file_set *files, struct recipe *recipe, struct error *error);

#endif
