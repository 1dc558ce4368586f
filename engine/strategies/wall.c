/* Wall: keeps its left hand on the wall. That takes it past every tile of a maze without loops; in
 * any other it may circle for ever. */
#include "engine/strategies/agent.h"

static enum direction choose(struct agent *agent)
{
    enum direction ahead = agent->heading == STAY ? NORTH : agent->heading;
    enum direction left = turn_right(ahead, 3);
    /* Turning left with no corner to go round would be a circle on open floor. */
    struct point corner = point_step(point_step(agent->at, left), turn_back(ahead));
    if (agent_can_go(agent, left) && known_map_tile(agent->map, corner) == TILE_WALL)
        return left;
    for (int quarters = 0; quarters < WAYS; quarters++)
        if (agent_can_go(agent, turn_right(ahead, quarters)))
            return turn_right(ahead, quarters);
    return STAY;
}

const struct strategy strategy_wall = {
    .name = "wall",
    .help = "keeps its left hand on the wall, and so may circle for ever",
    .choose = choose,
};
