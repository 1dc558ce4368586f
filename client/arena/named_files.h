/* What a confined bot may read of the files that its command names. */
#ifndef ARENA_NAMED_FILES_H
#define ARENA_NAMED_FILES_H

#include "client/runner/word_list.h"

/* Adds, as absolute paths, the files and folders that words of command name, also inside sh -c.
 * A file in a folder below here brings that folder. here itself and those above it never come. */
void named_files_find(char *const *command, const char *here, struct word_list *paths);

#endif
