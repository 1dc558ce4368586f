#include "engine/maze/par/tour.h"

#include <stdlib.h>

bool tour_init(struct tour *tour, const struct stops *stops)
{
    size_t count = (size_t)stops->count;
    *tour = (struct tour){.stops = stops,
                          .order = calloc(count, sizeof(int)),
                          .place = calloc(count, sizeof(int)),
                          .legs = calloc(count, sizeof(int))};
    return tour->order && tour->place && tour->legs;
}

void tour_follow(struct tour *tour, const struct route *route)
{
    const struct stops *stops = tour->stops;
    const struct search *search = stops->search;
    int last = 0;
    int tile = search->start;
    for (int64_t i = 0; i < route->par.steps; i++) {
        tile += search->offsets[route->directions[i]];
        tour->legs[last]++;
        int stop = search->marks[tile] & MARK_TREASURE ? stops_at(stops, tile) : 0;
        if (stop && !tour->place[stop]) {
            tour->order[++last] = stop;
            tour->place[stop] = last;
        }
    }
    tour->order[stops->end] = tour->place[stops->end] = stops->end;
    for (int i = 0; i < stops->end; i++) {
        int known = stops_distance(stops, tour->order[i], tour->order[i + 1], tour->legs[i], 0);
        tour->legs[i] = int_min(tour->legs[i], known);
    }
}

void tour_release(struct tour *tour)
{
    free(tour->order);
    free(tour->place);
    free(tour->legs);
}

bool tour_walk(const struct tour *tour, struct trail *trail)
{
    const struct stops *stops = tour->stops;
    struct search *search = stops->search;
    search_renew_allowance(search);
    int tile = search->start;
    for (int i = 1; i < stops->end; i++) {
        if (search_is_spent(search))
            return false;
        search_from(search, tile);
        tile = stops->tiles[tour->order[i]];
        if (!search_reach(search, tile) || !trail_extend(trail, search, tile))
            return false;
    }
    return trail_finish(trail, search, tile);
}
