/* Who has taken which ember in a round, as a watcher is told. */
#ifndef TUI_TAKE_LOG_H
#define TUI_TAKE_LOG_H

#include "client/tui/player_list.h"

enum {
    TAKE_LOG_MAX = 4096, /* after which the older half is forgotten */
    SCORE_UNKNOWN = -1,
};

struct logged_take {
    char by[NAME_SIZE]; /* printable */
    int size, worth;
    int64_t turn;
};

/* Zeroed memory is an empty one. */
struct take_log {
    struct logged_take *takes; /* the oldest first */
    size_t count, capacity;
};

void take_log_clear(struct take_log *log);
void take_log_update(struct take_log *log, const json_t *frame);

/* What a player had at an earlier turn. One who begins to watch late is told only of the latest
 * takes, so before those it may be SCORE_UNKNOWN. */
int take_log_score_at(const struct take_log *log, const struct player_entry *player, int64_t turn);

#endif
