/* One run of maze grade. command.c reads its flags, and grading.c takes it from there. */
#ifndef GRADE_GRADING_H
#define GRADE_GRADING_H

#include "client/grade/outputs.h"

struct grading {
    struct contest_options options;
    struct scale scale;
    struct out_folder folder;
    const char *path, *roster, *column, *assignment;
    bool is_dry_run, is_unconfined, is_for_gradescope;

    struct submissions submissions;
    struct students students;
    struct gradebook *gradebook; /* NULL unless the roster is one */
    struct sandbox sandbox;
    struct maze_series series;
    struct trials trials;
    struct grades grades;
};

/* Both return the exit status. */
int grading_run(struct grading *grading);
int grading_complain(const struct error *error);
void grading_release(struct grading *grading);

/* run_file.c: takes what no flag has given from the last run in the folder, if there was one. */
void run_file_inherit(struct grading *grading);
/* Refuses if most of the last run's submissions are gone, and warns if some are. */
bool run_file_check_class(const struct grading *grading, struct error *error);
/* A new object with all that decides a trial, beside its files. */
json_t *run_file_conditions(const struct grading *grading);
/* Also removes the feedback of those whom the last run had, and this one has not. */
bool run_file_write(const struct grading *grading, json_t *conditions, struct error *error);

#endif
