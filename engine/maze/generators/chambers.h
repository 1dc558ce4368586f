/* For generators that cut the maze in two, and each part in two again. A chamber is a rectangle
 * that is measured in cells. */
#ifndef MAZE_GENERATORS_CHAMBERS_H
#define MAZE_GENERATORS_CHAMBERS_H

#include "engine/maze/generators/cells.h"

struct chamber_plan {
    int least_width, least_height; /* no cut leaves a part smaller than this */
    int cells_per_extra_door;      /* along a cut; 0 for one door however long it is */
    /* Whether to keep whole a chamber that could be cut. */
    bool (*keeps)(struct rect chamber, struct random *random);
    /* Digs out a chamber that stays whole, so as to join all the doors in the walls around it.
     * Those are open by now. The top left chamber is the first. */
    void (*dig)(struct maze *maze, struct rect chamber, struct random *random);
};

/* False when out of memory. */
bool chambers_carve(struct maze *maze, const struct chamber_plan *plan, struct random *random);

static inline struct point chamber_first_cell(struct rect chamber)
{
    return cell_at(chamber.x, chamber.y);
}

static inline struct point chamber_last_cell(struct rect chamber)
{
    return cell_at(chamber.x + chamber.width - 1, chamber.y + chamber.height - 1);
}

#endif
