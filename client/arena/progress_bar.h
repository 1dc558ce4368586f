/* A bar on standard error, if that is a terminal. */
#ifndef ARENA_PROGRESS_H
#define ARENA_PROGRESS_H

#include <stdbool.h>

/* Zeroed memory is a bar that is not drawn yet. */
struct progress {
    bool is_drawn;
    int done;
};

void progress_draw(struct progress *progress, int done, int total);

/* Before anything else is printed. */
void progress_erase(struct progress *progress);

#endif
