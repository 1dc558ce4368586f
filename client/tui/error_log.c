#include "client/tui/error_log.h"

#include "base/memory.h"
#include "client/tui/screen.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    TAB_COLUMNS = 4,
    LONGEST_CHARACTER = 4,
    PAGE_LINES = 10,
    SIDEWAYS_COLUMNS = 20,
};

void error_log_release(struct error_log *log)
{
    free(log->lines);
}

static int64_t oldest(const struct error_log *log)
{
    return log->count > ERROR_LOG_LINES ? log->count - ERROR_LOG_LINES : 0;
}

static struct error_line *line_at(const struct error_log *log, int64_t number)
{
    return &log->lines[number % ERROR_LOG_LINES];
}

static void end_line(struct error_log *log, struct app *app)
{
    if (!log->lines)
        log->lines = allocate(ERROR_LOG_LINES * sizeof *log->lines);
    struct error_line *line = line_at(log, log->count++);
    log->unended.text[log->unended_length] = '\0';
    log->unended_length = 0;
    *line = log->unended;
    line->turn = app->scene.map.turn;
    unicode_make_printable(line->text);
    if (*line->text)
        chat_log_note(&app->scene.chat_log, INK_TEXT, "%s", line->text);
}

void error_log_end_line(struct error_log *log, struct app *app)
{
    if (log->unended_length > 0)
        end_line(log, app);
}

/* A logger's colours would show as litter. Returns whether the byte belongs to such a sequence. */
static bool skip_escape(struct error_log *log, char byte)
{
    bool is_parameter = byte >= ' ' && byte < '@';
    bool is_skipped = byte == PRESS_ESCAPE || (log->state == AFTER_ESCAPE && byte == '[') ||
                      (log->state == IN_SEQUENCE && byte >= ' ');
    if (byte == PRESS_ESCAPE)
        log->state = AFTER_ESCAPE;
    else if (is_skipped && (log->state == AFTER_ESCAPE || is_parameter))
        log->state = IN_SEQUENCE;
    else
        log->state = IN_TEXT;
    return is_skipped;
}

static void add_byte(struct error_log *log, struct app *app, char byte)
{
    bool starts_character = ((uint8_t)byte & 0xC0) != 0x80;
    if (log->unended_length + (starts_character ? LONGEST_CHARACTER : 1) >= ERROR_LINE_SIZE)
        end_line(log, app);
    log->unended.text[log->unended_length++] = (char)(byte ? byte : '?');
}

void error_log_add(struct error_log *log, struct app *app, const char *bytes, size_t count)
{
    for (const char *each = bytes; each < bytes + count; each++) {
        if (skip_escape(log, *each) || *each == '\r')
            continue;
        if (*each == '\n')
            end_line(log, app);
        else if (*each != '\t')
            add_byte(log, app, *each);
        else
            for (int i = 0; i < TAB_COLUMNS; i++)
                add_byte(log, app, ' ');
    }
}

void error_log_print_last(const struct error_log *log, int count, FILE *out)
{
    for (int64_t i = log->count > count ? log->count - count : 0; i < log->count; i++)
        fprintf(out, "%s\n", line_at(log, i)->text);
}

static void draw(const struct dialog *dialog, const struct app *app, struct rect space)
{
    const struct error_log *log = CONTAINER_OF(dialog, struct error_log, dialog);
    struct rect inside =
        screen_box(&app->canvas, space, space.width, space.height, "Standard error, by turn",
                   "←↑↓→ scroll · n steps · esc closes");
    struct pen pen = pen_at(&app->canvas, inside, 0);
    if (log->count == 0)
        pen_write(&pen, theme_ink(INK_FAINT), "The program has printed nothing there.");

    int64_t first = (log->end > 0 ? log->end : log->count) - inside.height;
    first = first > oldest(log) ? first : oldest(log);
    for (int row = 0; row < inside.height && first + row < log->count; row++) {
        const struct error_line *line = line_at(log, first + row);
        pen = pen_at(&app->canvas, inside, row);
        pen_printf(&pen, theme_ink(INK_FAINT), "%4" PRId64 "  ", line->turn);
        pen_write_short(&pen, theme_ink(INK_TEXT),
                        line->text + text_fitting(line->text, log->sideways));
    }
}

static void scroll(struct error_log *log, enum direction direction)
{
    struct point step = point_step((struct point){0}, direction);
    int64_t end = (log->end > 0 ? log->end : log->count) + (int64_t)step.y * PAGE_LINES;
    end = end > oldest(log) + PAGE_LINES ? end : oldest(log) + PAGE_LINES;
    log->end = end < log->count ? end : 0;
    log->sideways = int_max(int_min(log->sideways + step.x * SIDEWAYS_COLUMNS, ERROR_LINE_SIZE), 0);
}

static bool on_key(struct dialog *dialog, struct app *app, int key)
{
    enum direction direction;
    if (key_direction(key, &direction))
        scroll(CONTAINER_OF(dialog, struct error_log, dialog), direction);
    else if (key == PRESS_ESCAPE || key == PRESS_TAB || key == PRESS_ENTER || key == 'q')
        app->dialog = NULL;
    else
        return false;
    return true;
}

void error_log_open(struct error_log *log, struct app *app)
{
    log->dialog = (struct dialog){.draw = draw, .on_key = on_key, .is_full_screen = true};
    log->end = log->sideways = 0;
    app->dialog = &log->dialog;
}
