/* Grades as the file that Canvas or Moodle imports, made from the one that it exported. */
#ifndef GRADEBOOK_GRADEBOOK_H
#define GRADEBOOK_GRADEBOOK_H

#include "protocol/error.h"

#include <stdio.h>

struct gradebook;

struct gradebook_entry {
    int line;        /* of the student in the roster, as class_list_read gives it */
    bool has_points; /* without, the cell stays as it was exported */
    double points;
    const char *comment; /* may be NULL */
};

/* assignment names the column to fill, or is NULL to choose. Sets *gradebook to NULL if the roster
 * is a plain class list, which is no failure. */
bool gradebook_open(struct gradebook **gradebook, const char *roster, const char *assignment,
                    struct error *error);
void gradebook_free(struct gradebook *gradebook); /* accepts NULL */

/* Static: "canvas.csv" or "moodle.csv". */
const char *gradebook_file_name(const struct gradebook *gradebook);
/* A sentence on where in the course system that file is imported. */
const char *gradebook_instructions(const struct gradebook *gradebook);
/* What the gradebook says that the assignment is worth, or 0 if it does not say. */
double gradebook_most_points(const struct gradebook *gradebook);
/* Only students who have an entry get a row. Points are written as they are: most_points serves
 * only where the gradebook does not say what the assignment is worth. */
void gradebook_write(const struct gradebook *gradebook, const struct gradebook_entry *entries,
                     size_t count, double most_points, FILE *out);

#endif
