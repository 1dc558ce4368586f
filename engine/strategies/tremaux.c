/* Trémaux: marks each tile with the way by which it first came, prefers unmarked tiles, and goes
 * back by the marks when there are none. It needs no map, only the four tiles beside it. */
#include "engine/strategies/agent.h"

#include <string.h>

enum {
    MARK_WAY = 0x03,
    MARK_ENTERED = 0x04,
    MARK_ORIGIN = 0x08,
};

struct tremaux {
    bool has_passed_exit;
};

static void begin(struct agent *agent)
{
    *agent_mark(agent, agent->at) = MARK_ORIGIN;
}

static void wipe_marks(struct agent *agent)
{
    memset(agent->marks, 0, (size_t)agent->map->width * (size_t)agent->map->height);
    begin(agent);
}

static void on_step(struct agent *agent)
{
    uint8_t *mark = agent_mark(agent, agent->at);
    if (!*mark)
        *mark = MARK_ENTERED | agent->heading;
}

/* STAY if there is none. */
static enum direction unmarked_way(const struct agent *agent)
{
    enum direction found = STAY;
    for (int i = 0; i < WAYS; i++) {
        struct point next = point_step(agent->at, agent->order[i]);
        char tile = known_map_tile(agent->map, next);
        if (tile == agent_goal(agent))
            return agent->order[i];
        if (found == STAY && tile_is_open(tile) && !*agent_mark(agent, next))
            found = agent->order[i];
    }
    return found;
}

static enum direction choose(struct agent *agent)
{
    struct tremaux *self = agent->memory;
    self->has_passed_exit |= known_map_tile(agent->map, agent->at) == TILE_EXIT;
    /* The marks would keep it away from an exit that it came to too early. */
    if (self->has_passed_exit && agent_goal(agent) == TILE_EXIT) {
        self->has_passed_exit = false;
        wipe_marks(agent);
    }
    enum direction way = unmarked_way(agent);
    uint8_t mark = *agent_mark(agent, agent->at);
    if (way != STAY)
        return way;
    if (mark != MARK_ORIGIN)
        return turn_back(mark & MARK_WAY);
    /* Back at the origin with work left: somebody else's moves have cut a branch short. */
    wipe_marks(agent);
    return unmarked_way(agent);
}

const struct strategy strategy_tremaux = {
    .name = "tremaux",
    .help = "marks its way, tries every new passage, and backs out of dead ends",
    .memory_size = sizeof(struct tremaux),
    .choose = choose,
    .begin = begin,
    .on_step = on_step,
};
