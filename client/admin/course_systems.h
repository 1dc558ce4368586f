/* What Canvas, Moodle and GitHub Classroom put in their exports that is not what it seems. Each
 * function takes a spreadsheet that has a header. */
#ifndef ADMIN_COURSE_SYSTEMS_H
#define ADMIN_COURSE_SYSTEMS_H

#include "client/admin/spreadsheet.h"

/* The column of a grading worksheet that has "Participant 123", or NO_COLUMN. Moodle numbers them
 * anew for each assignment, so they make poor names. */
int moodle_participant_column(const struct spreadsheet *spreadsheet);

/* The column of what the teacher calls each student, or NO_COLUMN. The names beside it are from
 * GitHub's profiles, and may be missing or alike. */
int classroom_identifier_column(const struct spreadsheet *spreadsheet);

bool canvas_is_points_row(const struct spreadsheet_row *row);
/* That row, the one above it that says how grades are posted, or the test student. */
bool canvas_is_extra_row(const struct spreadsheet *spreadsheet, const struct spreadsheet_row *row);

#endif
