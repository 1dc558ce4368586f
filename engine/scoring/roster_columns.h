/* The columns of a roster, as they follow our own in a CSV file. columns is an object with the keys
 * of every row's details. Each cell is written with the comma before it. */
#ifndef SCORING_ROSTER_COLUMNS_H
#define SCORING_ROSTER_COLUMNS_H

#include <jansson.h>
#include <stdio.h>

/* Writes own, which ends with NULL, and then the roster's. One of ours becomes roster_NAME. */
void roster_columns_write_titles(json_t *columns, const char *const *own, FILE *out);
void roster_columns_write_cells(json_t *columns, const json_t *details, FILE *out);

#endif
