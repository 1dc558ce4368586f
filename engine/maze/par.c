/* Chooses among the methods in par/. */
#include "engine/maze/par.h"

#include <stdlib.h>

#include "engine/maze/par/tour.h"
#include "engine/maze/par/walks.h"

enum {
    /* A tour takes about 100 bytes a treasure. Any more lie so thick that a walk wastes little. */
    TOUR_MAX_TREASURES = 500000,
    QUICK_TILES = 64 * 64,
    QUICK_TREASURES = 128,
};

/* Gives route the candidate's directions if that is finished and shorter, and frees the loser. */
static void keep_shorter(struct route *route, struct route *candidate, bool is_finished)
{
    if (is_finished && candidate->par.steps < route->par.steps) {
        uint8_t *longer = route->directions;
        route->par = candidate->par;
        route->directions = candidate->directions;
        candidate->directions = longer;
    }
    route_release(candidate);
}

static bool try_nearest_first(struct search *search, struct route *route)
{
    struct trail trail;
    if (!trail_init(&trail, route->par.steps))
        return false;
    keep_shorter(route, &trail.route, walk_nearest_first(search, &trail));
    return true;
}

static bool put_in_order(struct tour *tour, const struct route *route)
{
    if (tour->stops->search->treasures <= PAR_EXACT_TREASURES)
        return tour_solve(tour);
    tour_follow(tour, route);
    return tour_improve(tour);
}

static bool try_tour(struct search *search, struct route *route)
{
    struct stops stops;
    struct tour tour = {0};
    struct trail trail;
    bool ok = stops_init(&stops, search) && tour_init(&tour, &stops) &&
              put_in_order(&tour, route) && trail_init(&trail, route->par.steps);
    if (ok)
        keep_shorter(route, &trail.route, tour_walk(&tour, &trail));
    tour_release(&tour);
    stops_release(&stops);
    return ok;
}

static bool shorten(struct search *search, struct route *route)
{
    if (!search->has_loops)
        return true;
    if (search->treasures > PAR_EXACT_TREASURES && !try_nearest_first(search, route))
        return false;
    bool wastes_steps = route->par.steps > search->treasures;
    return !wastes_steps || search->treasures > TOUR_MAX_TREASURES || try_tour(search, route);
}

static bool find_route(const struct maze *maze, const struct brake *brake, struct route *route)
{
    struct search search;
    *route = (struct route){0};
    bool ok = search_init(&search, maze, brake) && walk_tree(&search, route) &&
              shorten(&search, route) && !search_is_stopped(&search);
    route->par.is_exact = search.treasures <= PAR_EXACT_TREASURES;
    search_release(&search);
    if (!ok)
        route_release(route);
    return ok;
}

bool maze_par_route(const struct maze *maze, struct route *route)
{
    return find_route(maze, NULL, route);
}

void route_release(struct route *route)
{
    free(route->directions);
    route->directions = NULL;
}

bool maze_par_unless(const struct maze *maze, const struct brake *brake, struct par *par)
{
    struct route route;
    if (!find_route(maze, brake, &route))
        return false;
    *par = route.par;
    route_release(&route);
    return true;
}

bool maze_par(const struct maze *maze, struct par *par)
{
    return maze_par_unless(maze, NULL, par);
}

bool maze_par_is_quick(const struct maze *maze)
{
    return maze->width * maze->height <= QUICK_TILES && maze->treasures <= QUICK_TREASURES;
}
