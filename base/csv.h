/* Writing CSV that is safe to open in a spreadsheet. */
#ifndef BASE_CSV_H
#define BASE_CSV_H

#include <stdbool.h>
#include <stdio.h>

/* One field, and the comma or line ending after it. Text that would be taken for a formula gets an
 * apostrophe in front. */
void csv_put(FILE *out, const char *field, bool is_last);
void csv_put_field(FILE *out, const char *field); /* without what follows it */

#endif
