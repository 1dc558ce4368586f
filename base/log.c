#include "base/log.h"

#include "base/memory.h"
#include "base/unicode.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

/* A whole class can arrive at once and be named; after that, five lines a second. */
#define LINE_COST (200 * MILLISECOND)
#define BURST (300 * LINE_COST)
#define SUMMARY_DELAY (10 * SECOND)

void log_flush(struct log *log)
{
    timer_cancel(log->timers, &log->summary);
    char line[80];
    snprintf(line, sizeof line, "%" PRId64 " lines came too fast, and were left out",
             log->left_out);
    if (log->left_out > 0 && log->write(log->context, line))
        log->left_out = 0;
}

static void on_summary(struct timer *timer)
{
    struct log *log = CONTAINER_OF(timer, struct log, summary);
    log_flush(log);
    if (log->left_out > 0)
        timer_set(log->timers, timer, log->timers->now + SUMMARY_DELAY, on_summary);
}

void log_line(struct log *log, const char *format, ...)
{
    moment now = log->timers->now;
    if (log->paid_until < now + BURST) {
        log->paid_until = moment_later(log->paid_until, now) + LINE_COST;
        char line[1024];
        va_list arguments;
        va_start(arguments, format);
        unicode_vformat(line, sizeof line, format, arguments);
        va_end(arguments);
        if (log->write(log->context, line))
            return;
    }
    log->left_out++;
    if (!timer_is_set(&log->summary))
        timer_set(log->timers, &log->summary, now + SUMMARY_DELAY, on_summary);
}
