/* The best tour, by Held and Karp's dynamic programme over sets of treasures.
 * Treasure t is stop t + 1, and bit t of a set. */
#include "engine/maze/par/tour.h"

#include <stdlib.h>

struct solver {
    const struct stops *stops;
    /* By set and stop: the fewest steps from that stop, through the set, to the end. */
    int (*rest)[PAR_EXACT_TREASURES + 1];
};

static int lowest_stop(unsigned set)
{
    return __builtin_ctz(set) + 1;
}

static unsigned without(unsigned set, int stop)
{
    return set & ~(1U << (stop - 1));
}

/* Where to go from a stop with this set still to take, and the steps that then remain in all. */
static struct neighbour best_next(const struct solver *solver, int from, unsigned set)
{
    const struct stops *stops = solver->stops;
    const int *distances = &stops->table[from * stops->count];
    struct neighbour best = {.stop = stops->end, .steps = set ? FAR : distances[stops->end]};
    for (unsigned untried = set; untried; untried &= untried - 1) {
        int stop = lowest_stop(untried);
        int steps = distances[stop] + solver->rest[without(set, stop)][stop];
        if (steps < best.steps)
            best = (struct neighbour){.stop = stop, .steps = steps};
    }
    return best;
}

bool tour_solve(struct tour *tour)
{
    const struct stops *stops = tour->stops;
    unsigned all = (1U << (stops->end - 1)) - 1;
    struct solver solver = {.stops = stops, .rest = calloc(all + 1, sizeof *solver.rest)};
    if (!solver.rest)
        return false;
    for (unsigned set = 0; set < all; set++)
        for (unsigned taken = all & ~set; taken; taken &= taken - 1)
            solver.rest[set][lowest_stop(taken)] =
                best_next(&solver, lowest_stop(taken), set).steps;

    unsigned set = all;
    for (int i = 0; i < stops->end; i++) {
        int stop = best_next(&solver, tour->order[i], set).stop;
        tour->order[i + 1] = stop;
        tour->place[stop] = i + 1;
        tour->legs[i] = stops->table[tour->order[i] * stops->count + stop];
        set = without(set, stop);
    }
    free(solver.rest);
    return true;
}
