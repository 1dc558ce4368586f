/* The folder that --out names. One run at a time has it, and each file in it is whole. */
#ifndef GRADE_OUT_FOLDER_H
#define GRADE_OUT_FOLDER_H

#include "protocol/error.h"

#include <jansson.h>
#include <stdio.h>

#define RUN_FILE "run.json"
#define GRADES_FILE "grades.csv"
#define REPORT_FILE "report.html"
#define GRADESCOPE_FILE "results.json"
#define FEEDBACK_FOLDER "feedback"
#define CACHE_FOLDER "cache"

enum {
    FEEDBACK_NAME_SIZE = sizeof FEEDBACK_FOLDER "/.html" + NAME_SIZE
};

/* Set path and zero the rest. */
struct out_folder {
    const char *path;
    json_t *last_run; /* its run.json; NULL if there is none */
    char *scratch;    /* absolute. It is made by those who need it, and removed by us. */
    FILE *lock;
};

/* Reads last_run, and changes nothing. */
bool out_folder_look(struct out_folder *folder, struct error *error);
/* Makes it if need be. Refuses to write over roster, which may be NULL, or somebody else's files.
 */
bool out_folder_take(struct out_folder *folder, const char *roster, struct error *error);
void out_folder_release(struct out_folder *folder);

void feedback_file_name(const char *student, char name[FEEDBACK_NAME_SIZE]);

/* name may have one folder in it. */
bool out_folder_write(const struct out_folder *folder, const char *name,
                      void (*write)(const void *context, FILE *out), const void *context,
                      struct error *error);
/* Takes over json. */
bool out_folder_write_json(const struct out_folder *folder, const char *name, json_t *json,
                           struct error *error);
json_t *out_folder_read_json(const struct out_folder *folder, const char *name); /* or NULL */
/* The files for course systems, so that those of an earlier run are not taken for this one's. */
void out_folder_remove_imports(const struct out_folder *folder);
const char *out_folder_find_import(const struct out_folder *folder); /* its name, or NULL */
void out_folder_remove(const struct out_folder *folder, const char *name);

#endif
