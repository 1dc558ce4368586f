/* A bar on standard error, if that is a terminal. */
#ifndef ARENA_PROGRESS_BAR_H
#define ARENA_PROGRESS_BAR_H

#include <stdbool.h>

/* Zeroed memory is a bar that is not drawn yet. */
struct progress_bar {
    bool is_drawn;
    int done;
};

void progress_bar_draw(struct progress_bar *progress, int done, int total, const char *noun);

/* Before anything else is printed. */
void progress_bar_erase(struct progress_bar *progress);

#endif
