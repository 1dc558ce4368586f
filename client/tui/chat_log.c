#include "client/tui/chat_log.h"
#include "base/unicode.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void chat_log_note(struct chat_log *chat_log, enum ink_id ink, const char *format, ...)
{
    struct chat_log_line *line = chat_log->lines;
    if (!line->is_passing)
        memmove(line + 1, line, (CHAT_LOG_LINES - 1) * sizeof *line);
    *line = (struct chat_log_line){.ink = theme_ink(ink)};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text, sizeof line->text, format, arguments);
    va_end(arguments);
    unicode_make_printable(line->text);
}

void chat_log_say(struct chat_log *chat_log, const char *name, struct ink ink, const char *text)
{
    chat_log_note(chat_log, INK_TEXT, "%s: %s", name, text);
    chat_log->lines[0].lead_width = unicode_width(name) + 1;
    chat_log->lines[0].lead_ink = ink;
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

int chat_log_rows(const struct chat_log *chat_log, int width)
{
    int rows = 0;
    for (size_t i = 0; i < CHAT_LOG_LINES; i++)
        rows += count_rows(chat_log->lines[i].text, width);
    return rows;
}

static void draw_line(const struct chat_log_line *line, const struct canvas *canvas,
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

void chat_log_draw(const struct chat_log *chat_log, const struct canvas *canvas, struct rect area)
{
    if (area.width < 2) /* a wide character would never fit */
        return;
    int row = area.height;
    for (size_t i = 0; i < CHAT_LOG_LINES && row > 0; i++) {
        row -= count_rows(chat_log->lines[i].text, area.width);
        draw_line(&chat_log->lines[i], canvas, area, row);
    }
}
