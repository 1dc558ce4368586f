/* Trémaux: marks each tile with the way by which it first came, prefers unmarked tiles, and goes
 * back by the marks when there are none. It needs no map, only the four tiles beside it. */
#include "client/bots/pilot.h"

#include <string.h>

enum {
    MARK_WAY = 0x03,
    MARK_ENTERED = 0x04,
    MARK_ORIGIN = 0x08,
};

struct tremaux {
    bool has_passed_exit;
};

static void begin(struct pilot *pilot)
{
    *pilot_mark(pilot, pilot->at) = MARK_ORIGIN;
}

static void wipe_marks(struct pilot *pilot)
{
    memset(pilot->marks, 0, (size_t)pilot->chart->width * (size_t)pilot->chart->height);
    begin(pilot);
}

static void on_step(struct pilot *pilot)
{
    uint8_t *mark = pilot_mark(pilot, pilot->at);
    if (!*mark)
        *mark = MARK_ENTERED | pilot->heading;
}

/* STAY if there is none. */
static enum direction unmarked_way(const struct pilot *pilot)
{
    enum direction found = STAY;
    for (int i = 0; i < WAYS; i++) {
        struct point next = point_step(pilot->at, pilot->order[i]);
        char tile = chart_tile(pilot->chart, next);
        if (tile == pilot_goal(pilot))
            return pilot->order[i];
        if (found == STAY && tile_is_open(tile) && !*pilot_mark(pilot, next))
            found = pilot->order[i];
    }
    return found;
}

static enum direction choose(struct pilot *pilot)
{
    struct tremaux *self = pilot->memory;
    self->has_passed_exit |= chart_tile(pilot->chart, pilot->at) == TILE_EXIT;
    /* The marks would keep it away from an exit that it came to too early. */
    if (self->has_passed_exit && pilot_goal(pilot) == TILE_EXIT) {
        self->has_passed_exit = false;
        wipe_marks(pilot);
    }
    enum direction way = unmarked_way(pilot);
    uint8_t mark = *pilot_mark(pilot, pilot->at);
    if (way != STAY)
        return way;
    if (mark != MARK_ORIGIN)
        return turn_back(mark & MARK_WAY);
    /* Back at the origin with work left: somebody else's moves have cut a branch short. */
    wipe_marks(pilot);
    return unmarked_way(pilot);
}

const struct strategy strategy_tremaux = {
    .name = "tremaux",
    .help = "marks its way, tries every new passage, and backs out of dead ends",
    .memory_size = sizeof(struct tremaux),
    .choose = choose,
    .begin = begin,
    .on_step = on_step,
};
