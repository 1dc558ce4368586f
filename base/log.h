/* Tells the host what happens, a line for each event. */
#ifndef BASE_LOG_H
#define BASE_LOG_H

#include "base/timers.h"

/* Set timers, write and context, and zero the rest. */
struct log {
    struct timers *timers;
    bool (*write)(void *context, const char *line); /* false if it could not without waiting */
    void *context;

    moment paid_until;
    int64_t left_out;
    struct timer summary;
};

/* Lines that come too fast are counted instead, so that no client can fill the host's disk. */
void log_line(struct log *log, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reports what was left out, if anything. Call it before the log goes away. */
void log_flush(struct log *log);

#endif
