#include "engine/maze/par/walks.h"

/* The first direction, from this one on, of a branch whose marks under mask are as given.
 * STAY if there is none. */
static enum direction next_branch(const struct search *search, int tile, int direction,
                                  unsigned mask, unsigned marks)
{
    for (; direction <= WEST; direction++) {
        int next = tile + search->offsets[direction];
        unsigned found = search->marks[next] & (mask | MARK_WALL | MARK_ARRIVAL);
        if (found == (marks | (unsigned)direction) && next != search->start)
            break;
    }
    return (enum direction)direction;
}

/* Marks as wanted, and counts, the tiles on the way from the start to any treasure. */
static int mark_ways_to_treasures(struct search *search)
{
    int count = 0;
    for (int i = search->open - 1; i > 0; i--) {
        int tile = search->queue[i];
        if (search->marks[tile] & (MARK_TREASURE | MARK_WANTED)) {
            search->marks[tile] |= MARK_WANTED;
            search->marks[search_parent(search, tile)] |= MARK_WANTED;
            count++;
        }
    }
    return count;
}

/* Wanted tiles are walked there and back, except on the way to the end. So each of them on that way
 * saves a step, and each other tile costs one. */
static int saving_at(const struct search *search, int tile)
{
    return search->marks[tile] & MARK_WANTED ? 1 : -1;
}

struct ending {
    int tile, saving;
};

static struct ending best_ending(const struct search *search)
{
    struct ending here = {.tile = search->start, .saving = 0};
    struct ending best = {.tile = search->start, .saving = search->exits ? -FAR : 0};
    unsigned goal = search->exits ? MARK_EXIT : MARK_TREASURE;
    for (int untried = NORTH;;) {
        if ((search->marks[here.tile] & goal) && here.saving > best.saving)
            best = here;
        enum direction branch = next_branch(search, here.tile, untried, 0, 0);
        if (branch != STAY) {
            here.tile += search->offsets[branch];
            here.saving += saving_at(search, here.tile);
            untried = NORTH;
        } else if (here.tile != search->start) {
            untried = (int)search_arrival(search, here.tile) + 1;
            here.saving -= saving_at(search, here.tile);
            here.tile = search_parent(search, here.tile);
        } else {
            return best;
        }
    }
}

/* Follows the tiles marked as the goal, clearing each side branch before it moves on. */
static void write_tree_walk(const struct search *search, struct route *route)
{
    static const uint8_t opposite[] = {
        [NORTH] = SOUTH, [EAST] = WEST, [SOUTH] = NORTH, [WEST] = EAST};
    int tile = search->start;
    int untried = NORTH;
    for (int64_t i = 0; i < route->par.steps; i++) {
        enum direction step =
            next_branch(search, tile, untried, MARK_WANTED | MARK_GOAL, MARK_WANTED);
        untried = NORTH;
        if (step == STAY && (search->marks[tile] & MARK_GOAL)) {
            step = next_branch(search, tile, NORTH, MARK_GOAL, MARK_GOAL);
        } else if (step == STAY) {
            step = opposite[search_arrival(search, tile)];
            untried = (int)search_arrival(search, tile) + 1;
        }
        route->directions[i] = (uint8_t)step;
        tile += search->offsets[step];
    }
}

bool walk_tree(struct search *search, struct route *route)
{
    int wanted = mark_ways_to_treasures(search);
    struct ending ending = best_ending(search);
    struct trail trail;
    if (!trail_init(&trail, 2 * wanted - ending.saving))
        return false;
    *route = (struct route){.par = {.steps = trail.capacity}, .directions = trail.route.directions};

    search->marks[search->start] |= MARK_GOAL;
    for (int tile = ending.tile; tile != search->start; tile = search_parent(search, tile))
        search->marks[tile] |= MARK_GOAL;
    write_tree_walk(search, route);
    search_clear(search, MARK_WANTED | MARK_GOAL);
    return true;
}

bool walk_nearest_first(struct search *search, struct trail *trail)
{
    for (int tile = 0; tile < search->size; tile++)
        if (search->marks[tile] & MARK_TREASURE)
            search->marks[tile] |= MARK_WANTED;
    search_renew_allowance(search);
    int tile = search->start;
    bool ok = true;
    for (int taken = 0; ok && taken < search->treasures; taken++) {
        search_from(search, tile);
        tile = search_find(search, MARK_WANTED);
        search->marks[tile] &= ~MARK_WANTED;
        ok = trail_extend(trail, search, tile) && !search_is_spent(search);
    }
    search_clear(search, MARK_WANTED);
    return ok && trail_finish(trail, search, tile);
}
