#include "client/arena/progress_bar.h"

#include <stdio.h>
#include <unistd.h>

static const char full[] = "##############################";

enum {
    BAR_COLUMNS = sizeof full - 1,
    LINE_COLUMNS = BAR_COLUMNS + sizeof "[] 10000 of 10000 submissions",
};

void progress_bar_draw(struct progress_bar *progress, int done, int total, const char *noun)
{
    if ((progress->is_drawn && progress->done == done) || !isatty(STDERR_FILENO))
        return;
    *progress = (struct progress_bar){.is_drawn = true, .done = done};
    fprintf(stderr, "\r[%-*.*s] %d of %d %s", BAR_COLUMNS, BAR_COLUMNS * done / total, full, done,
            total, noun);
}

void progress_bar_erase(struct progress_bar *progress)
{
    if (progress->is_drawn)
        fprintf(stderr, "\r%*s\r", LINE_COLUMNS, "");
    progress->is_drawn = false;
}
