#include "client/tui/journal.h"
#include "base/unicode.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void journal_note(struct journal *journal, enum ink_id ink, const char *format, ...)
{
    struct journal_line *line = journal->lines;
    if (!line->is_passing)
        memmove(line + 1, line, (JOURNAL_LINES - 1) * sizeof *line);
    *line = (struct journal_line){.ink = theme_ink(ink)};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text, sizeof line->text, format, arguments);
    va_end(arguments);
    unicode_make_printable(line->text);
}

void journal_chat(struct journal *journal, const char *name, struct ink ink, const char *text)
{
    journal_note(journal, INK_TEXT, "%s: %s", name, text);
    journal->lines[0].lead_width = unicode_width(name) + 1;
    journal->lines[0].lead_ink = ink;
}

/* How many bytes go on one row: whole words, unless the first alone is too long. */
static size_t row_length(const char *text, int width)
{
    size_t fitting = text_fitting(text, width);
    if (!text[fitting])
        return fitting;
    const char *space = memrchr(text, ' ', fitting + 1);
    bool is_near = space && (size_t)(space - text) > fitting / 2;
    return is_near ? (size_t)(space - text) + 1 : fitting;
}

static int count_rows(const char *text, int width)
{
    int rows = 0;
    for (; *text; rows++)
        text += row_length(text, width);
    return rows;
}

int journal_rows(const struct journal *journal, int width)
{
    int rows = 0;
    for (size_t i = 0; i < JOURNAL_LINES; i++)
        rows += count_rows(journal->lines[i].text, width);
    return rows;
}

static void draw_line(const struct journal_line *line, const struct canvas *canvas,
                      struct rect area, int row)
{
    for (const char *rest = line->text; *rest; row++) {
        int length = (int)row_length(rest, area.width);
        int lead = rest == line->text ? (int)text_fitting(rest, line->lead_width) : 0;
        struct pen pen = pen_at(canvas, area, row);
        pen_printf(&pen, line->lead_ink, "%.*s", lead, rest);
        pen_printf(&pen, line->ink, "%.*s", int_max(length - lead, 0), rest + lead);
        rest += length;
    }
}

void journal_draw(const struct journal *journal, const struct canvas *canvas, struct rect area)
{
    if (area.width < 2) /* a wide character would never fit */
        return;
    int row = area.height;
    for (size_t i = 0; i < JOURNAL_LINES && row > 0; i++) {
        row -= count_rows(journal->lines[i].text, area.width);
        draw_line(&journal->lines[i], canvas, area, row);
    }
}
