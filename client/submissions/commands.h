/* The write function of each language, and what they share. */
#ifndef SUBMISSIONS_COMMANDS_H
#define SUBMISSIONS_COMMANDS_H

#include "client/submissions/languages.h"

void commands_for_python(struct project *project, struct commands *commands);
void commands_for_javascript(struct project *project, struct commands *commands);
void commands_for_c(struct project *project, struct commands *commands); /* and C++ */
void commands_for_java(struct project *project, struct commands *commands);
void commands_for_csharp(struct project *project, struct commands *commands);
void commands_for_go(struct project *project, struct commands *commands);
void commands_for_rust(struct project *project, struct commands *commands);

/* Adds a space and the path, so that neither a shell nor a compiler takes it for anything else. */
void command_add_path(struct buffer *command, const char *path);

/* Whether a source of the entry's language is to be compiled with it. */
bool project_needs(const struct project *project, const struct source *source);

/* What to call the compiled program, so that no folder is in its way. */
const char *project_output(const struct project *project);

#endif
