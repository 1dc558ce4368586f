#include "base/csv.h"

#include <string.h>

void csv_put_field(FILE *out, const char *field)
{
    const char *start = field + strspn(field, " ");
    /* A semicolon separates fields in many countries' spreadsheets. */
    bool needs_quotes = strpbrk(field, ",;\"\t\r\n") != NULL;
    if (needs_quotes)
        putc('"', out);
    if (*start && strchr("=+-@\t\r", *start))
        putc('\'', out);
    for (; *field; field++) {
        if (*field == '"')
            putc('"', out);
        putc(*field, out);
    }
    if (needs_quotes)
        putc('"', out);
}

void csv_put(FILE *out, const char *field, bool is_last)
{
    csv_put_field(out, field);
    fputs(is_last ? "\r\n" : ",", out);
}
