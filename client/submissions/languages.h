/* The languages that need no maze.txt, and the commands for each. */
#ifndef SUBMISSIONS_LANGUAGES_H
#define SUBMISSIONS_LANGUAGES_H

#include "client/submissions/file_set.h"
#include "client/submissions/recipe.h"

#include <jansson.h>

struct source {
    struct file *file;
    const struct language *language;
    char *stem;
    char *code; /* without comments */
    bool has_main;
    bool is_aside;    /* a test, a tool or an old copy */
    json_t *mentions; /* the words by which it may name other files; NULL if it is alone */
};

struct project {
    struct file_set *files;
    struct source *sources;
    size_t count;
    struct source *entry;
    struct buffer note; /* as a recipe's, with a blank after each sentence */
};

struct commands {
    struct buffer build, run;
    const struct recipe_need *needs;
};

struct language {
    const char *name;
    const char *files;   /* as for text_fits */
    const char *main;    /* as for code_has_any: what shows that a program starts in a file */
    const char *imports; /* the same for a line that names other files; NULL if any may */
    bool is_script;      /* any of its files can be run */
    bool is_python;
    /* May mend the project's files and move its top, so sources are not to be used afterwards. */
    void (*write)(struct project *project, struct commands *commands);
    const struct recipe_need *needs;
};

/* NULL if the file is no source. */
const struct language *language_of(const char *path);

#define project_note(project, format, ...) buffer_printf(&(project)->note, format " ", __VA_ARGS__)

/* Whether one source seems to use another. */
bool source_mentions(const struct source *source, const struct source *other);

#endif
