/* Wall: keeps its left hand on the wall. That takes it past every tile of a maze without loops; in
 * any other it may circle for ever. */
#include "client/bots/pilot.h"

static enum direction choose(struct pilot *pilot)
{
    enum direction ahead = pilot->heading == STAY ? NORTH : pilot->heading;
    enum direction left = turn_right(ahead, 3);
    /* Turning left with no corner to go round would be a circle on open floor. */
    struct point corner = point_step(point_step(pilot->at, left), turn_back(ahead));
    if (pilot_can_go(pilot, left) && chart_tile(pilot->chart, corner) == TILE_WALL)
        return left;
    for (int quarters = 0; quarters < WAYS; quarters++)
        if (pilot_can_go(pilot, turn_right(ahead, quarters)))
            return turn_right(ahead, quarters);
    return STAY;
}

const struct strategy strategy_wall = {
    .name = "wall",
    .help = "keeps its left hand on the wall, and so may circle for ever",
    .choose = choose,
};
