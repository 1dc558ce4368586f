/* Numbers and text, as the course systems write and read them. */
#include "client/gradebook/state.h"

#include "base/csv.h"

#include <ctype.h>
#include <string.h>

bool cell_to_number(const char *cell, double *number)
{
    double digits = 0, scale = 1;
    bool has_digit = false, has_mark = false;
    for (const char *each = cell + (*cell == '-'); *each; each++) {
        if (isdigit((unsigned char)*each)) {
            digits = digits * 10 + (*each - '0');
            scale *= has_mark ? 10 : 1;
            has_digit = true;
        } else if (strchr(".,", *each)) {
            /* Both systems always export decimals, so the last mark is never the thousands'. */
            has_mark = true;
            scale = 1;
        } else if (!strchr(" '", *each)) {
            return false;
        }
    }
    if (has_digit)
        *number = (*cell == '-' ? -digits : digits) / scale;
    return has_digit;
}

static void end_cell(FILE *out, bool is_last)
{
    csv_put(out, "", is_last);
}

/* A point suits every language: both systems read it beside the local mark. */
void cell_put_number(FILE *out, double number, bool is_last)
{
    fprintf(out, "%.2f", number);
    end_cell(out, is_last);
}

/* Moodle's "-" for nothing and a negative grade are no formulas, and an apostrophe spoils them. */
void cell_put_text(FILE *out, const char *text, bool is_last)
{
    if (*text != '-' || text[1 + strspn(text + 1, "0123456789.,")]) {
        csv_put(out, text, is_last);
        return;
    }
    fprintf(out, strchr(text, ',') ? "\"%s\"" : "%s", text);
    end_cell(out, is_last);
}

/* Moodle shows feedback as HTML, and a compiler's message may quote anything. */
void cell_put_html(FILE *out, const char *text, bool is_last)
{
    static const char marks[] = "&<>\n";
    static const char *const swaps[] = {"&amp;", "&lt;", "&gt;", "<br>"};
    struct buffer html = {0};
    for (; *text; text++) {
        const char *mark = strchr(marks, *text);
        if (mark)
            buffer_add_text(&html, swaps[mark - marks]);
        else
            buffer_add_byte(&html, *text);
    }
    csv_put(out, buffer_text(&html), is_last);
    buffer_clear(&html);
}
