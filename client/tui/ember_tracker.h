/* What a person would keep in mind about the embers: whether the last step led nearer to each,
 * and which one is being chased. */
#ifndef TUI_EMBER_TRACKER_H
#define TUI_EMBER_TRACKER_H

#include "engine/events/known_map.h"

enum trend {
    TREND_NONE, /* no step since it was lit */
    TREND_SAME,
    TREND_WARMER,
    TREND_COLDER,
};

/* Read it freely. Zeroed memory knows of no ember. */
struct ember_tracker {
    struct ember_list embers;
    enum trend trends[EMBERS_MAX]; /* of those */
    struct point at;               /* from where their distances were taken */
    int64_t turn;

    int target;     /* an id, or 0 */
    bool is_picked; /* by hand, so it stays the target while it burns */
};

/* Takes in the map's embers, as they are for a player who stands at. */
void ember_tracker_update(struct ember_tracker *tracker, const struct known_map *map,
                          struct point at);

void ember_tracker_pick_next(struct ember_tracker *tracker);

/* NULL if there is none, as for a watcher of the whole board. */
const struct ember_view *ember_tracker_target(const struct ember_tracker *tracker);

/* ember is one of the tracker's own. */
enum trend ember_tracker_trend(const struct ember_tracker *tracker, const struct ember_view *ember);

/* Whether a tile is at the target's distance, while the target has not been seen. */
bool ember_tracker_rings(const struct ember_tracker *tracker, const struct known_map *map,
                         struct point at);

#endif
