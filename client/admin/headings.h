/* What course systems call the columns of a class list. */
#ifndef ADMIN_HEADINGS_H
#define ADMIN_HEADINGS_H

#include <stdbool.h>

enum heading {
    HEADING_USERNAME,
    HEADING_EMAIL,
    HEADING_FULL_NAME,
    HEADING_FIRST_NAME,
    HEADING_LAST_NAME,
    HEADING_ID,
    HEADING_UNKNOWN,
};

enum heading heading_of(const char *cell);
/* How much a cell looks like one of these headings, from 0 to 2. */
int heading_likeness(const char *cell);

/* Whether cell is one of the phrases, which commas separate. Letter case, accents, spaces and
 * punctuation make no difference, here and below. */
bool wording_is_among(const char *cell, const char *phrases);
bool wording_is_same(const char *one, const char *other);

#endif
