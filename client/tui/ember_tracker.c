#include "client/tui/ember_tracker.h"

#include <string.h>

enum {
    /* Another ember must be this much nearer to become the target, or two would take turns. */
    LOYALTY_TILES = 4
};

const struct ember_view *ember_tracker_target(const struct ember_tracker *tracker)
{
    const struct ember_view *target = ember_list_find(&tracker->embers, tracker->target);
    return target && target->distance >= 0 ? target : NULL;
}

enum trend ember_tracker_trend(const struct ember_tracker *tracker, const struct ember_view *ember)
{
    return tracker->trends[ember - tracker->embers.items];
}

static enum trend trend_of(const struct ember_tracker *tracker, const struct ember_view *ember,
                           struct point at)
{
    const struct ember_view *before = ember_list_find(&tracker->embers, ember->id);
    if (!before || before->distance < 0)
        return TREND_NONE;
    if (point_equal(at, tracker->at))
        return ember_tracker_trend(tracker, before);
    if (ember->distance == before->distance)
        return TREND_SAME;
    return ember->distance < before->distance ? TREND_WARMER : TREND_COLDER;
}

/* One that would burn out on the way counts as further off than any other. */
static int64_t remoteness(const struct ember_view *ember)
{
    bool is_hopeless = ember->worth / ember->size <= ember->distance;
    return ember->distance + (is_hopeless ? (int64_t)INT32_MAX : 0);
}

static void choose_target(struct ember_tracker *tracker)
{
    const struct ember_view *target = ember_tracker_target(tracker);
    const struct ember_view *nearest = tracker->embers.items;
    tracker->is_picked &= target != NULL;
    if (tracker->is_picked || tracker->embers.count == 0)
        return;
    for (int i = 1; i < tracker->embers.count; i++)
        if (remoteness(&tracker->embers.items[i]) < remoteness(nearest))
            nearest = &tracker->embers.items[i];
    if (!target || remoteness(nearest) + LOYALTY_TILES <= remoteness(target))
        tracker->target = nearest->id;
}

void ember_tracker_update(struct ember_tracker *tracker, const struct known_map *map,
                          struct point at)
{
    enum trend trends[EMBERS_MAX] = {0};
    /* A replay can go backwards, and that is nobody's step. */
    for (int i = 0; i < map->embers.count && map->turn >= tracker->turn; i++)
        trends[i] = trend_of(tracker, &map->embers.items[i], at);
    memcpy(tracker->trends, trends, sizeof trends);
    tracker->embers = map->embers;
    tracker->at = at;
    tracker->turn = map->turn;
    choose_target(tracker);
}

void ember_tracker_pick_next(struct ember_tracker *tracker)
{
    const struct ember_list *embers = &tracker->embers;
    const struct ember_view *target = ember_tracker_target(tracker);
    if (!target)
        return;
    tracker->target = embers->items[(target - embers->items + 1) % embers->count].id;
    tracker->is_picked = true;
}

bool ember_tracker_rings(const struct ember_tracker *tracker, const struct known_map *map,
                         struct point at)
{
    const struct ember_view *target = ember_tracker_target(tracker);
    if (!target || ember_list_find(&map->seen_embers, target->id) || known_map_is_lit(map, at))
        return false;
    int64_t dx = at.x - tracker->at.x;
    int64_t dy = at.y - tracker->at.y;
    int64_t inner = target->distance;
    return dx * dx + dy * dy >= inner * inner && dx * dx + dy * dy < (inner + 1) * (inner + 1);
}
