/* The latest lines of a program's standard error, and the dialog that scrolls through them. */
#ifndef TUI_ERROR_LOG_H
#define TUI_ERROR_LOG_H

#include "client/tui/app.h"

enum {
    ERROR_LOG_LINES = 2000,
    ERROR_LINE_SIZE = 400, /* a longer line goes on in the next */
};

struct error_line {
    int64_t turn;
    char text[ERROR_LINE_SIZE]; /* printable, once it has ended */
};

/* Zeroed memory is an empty one. */
struct error_log {
    struct dialog dialog;
    struct error_line *lines; /* a ring */
    int64_t count;            /* of all that have ended */
    struct error_line unended;
    size_t unended_length;
    enum {
        IN_TEXT,
        AFTER_ESCAPE,
        IN_SEQUENCE
    } state;

    int64_t end;  /* the dialog shows the lines before this one; 0 for the newest */
    int sideways; /* columns that it leaves out on the left */
};

void error_log_release(struct error_log *log);

/* Each line that ends is noted under the app's board too. */
void error_log_add(struct error_log *log, struct app *app, const char *bytes, size_t count);
void error_log_end_line(struct error_log *log, struct app *app); /* if one has begun */

void error_log_open(struct error_log *log, struct app *app);
void error_log_print_last(const struct error_log *log, int count, FILE *out);

#endif
