/* The files that tell of the grades. Each function is in the source file of its name. */
#ifndef GRADE_OUTPUTS_H
#define GRADE_OUTPUTS_H

#include "client/grade/grades.h"
#include "client/gradebook/gradebook.h"

/* gradebook may be NULL. */
bool outputs_write(const struct grades *grades, const struct gradebook *gradebook,
                   const struct out_folder *folder, struct error *error);

/* The teacher's page. */
void report_write(const struct grades *grades, FILE *out);
/* One student's page. It has nothing of anybody else, and not the seed. */
void feedback_write(const struct grades *grades, const struct grade *grade, FILE *out);
/* Adds the shell's lines that play one maze of the series again, in the submission's folder. */
void repeat_command(const struct maze_series *series, int maze, const struct recipe *recipe,
                    struct buffer *out);
/* A new object for results.json. */
json_t *gradescope_results(const struct grades *grades, const struct grade *grade);
/* What was found, and who handed it in. */
void dry_run_print(const struct students *students, FILE *out);

#endif
