#include "client/arena/progress.h"

#include <stdio.h>
#include <unistd.h>

static const char full[] = "##############################";

enum {
    BAR_COLUMNS = sizeof full - 1,
    LINE_COLUMNS = BAR_COLUMNS + sizeof "[] 10000 of 10000 mazes",
};

void progress_draw(struct progress *progress, int done, int total)
{
    if ((progress->is_drawn && progress->done == done) || !isatty(STDERR_FILENO))
        return;
    *progress = (struct progress){true, done};
    fprintf(stderr, "\r[%-*.*s] %d of %d mazes", BAR_COLUMNS, BAR_COLUMNS * done / total, full,
            done, total);
}

void progress_erase(struct progress *progress)
{
    if (progress->is_drawn)
        fprintf(stderr, "\r%*s\r", LINE_COLUMNS, "");
    progress->is_drawn = false;
}
