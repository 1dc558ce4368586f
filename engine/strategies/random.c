/* Random: any open way, but back only out of a dead end. */
#include "engine/strategies/agent.h"

static enum direction choose(struct agent *agent)
{
    enum direction back = agent->heading == STAY ? STAY : turn_back(agent->heading);
    enum direction ways[WAYS];
    unsigned count = 0;
    for (enum direction way = NORTH; way < STAY; way++)
        if (way != back && agent_can_go(agent, way))
            ways[count++] = way;
    /* Drawn by the step, not the turn, so that a lost move or a missed turn changes nothing. */
    return count > 0 ? ways[agent_random(agent, agent->map->steps, count)] : back;
}

const struct strategy strategy_random = {
    .name = "random",
    .help = "takes any open way, and turns back only at a dead end",
    .is_random = true,
    .suits = SUITS_ALL,
    .choose = choose,
};
