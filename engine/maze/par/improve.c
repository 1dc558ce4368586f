/* Shortens a tour by 3-opt: exchanges of up to three legs, sought among near neighbours. Where all
 * distances are known, it then kicks the tour out of that local best, again and again. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "engine/maze/par/exchange.h"

enum {
    KICKS_PER_STOP = 20,
    KICKS_MIN = 1000,
    KICKS_MAX = 10000,
    KICK_SPAN = 30, /* the most stops in a piece that a kick moves */
    /* What other work costs, against a search's visit to one tile. */
    MOVES_PER_TILE = 4,
    TILES_PER_TRIAL = 2,
};

struct improver {
    struct tour *tour;
    const struct stops *stops;
    int max_tiles;  /* to search for one distance */
    int64_t saved;  /* steps, since the last kick */
    int *unsettled; /* a stack of the stops where there may be something to gain */
    int unsettled_count;
    bool *is_unsettled;
};

static void unsettle(struct improver *improver, int stop)
{
    if (!improver->is_unsettled[stop])
        improver->unsettled[improver->unsettled_count++] = stop;
    improver->is_unsettled[stop] = true;
}

static void make(struct improver *improver, const struct exchange *exchange)
{
    struct tour *tour = improver->tour;
    for (int i = 0; i < exchange->count; i++)
        unsettle(improver, tour_stop_at_end(tour, exchange->ends[i]));
    for (int i = 0; i < exchange->count; i += 2)
        improver->saved += tour->legs[exchange->ends[i] / 2] - exchange->steps[i / 2];
    improver->stops->search->allowance -= exchange_apply(exchange, tour) / MOVES_PER_TILE;
}

/* Makes the exchange as it stands, if its last new leg is shorter than gain. */
static bool try_closing(struct improver *improver, struct exchange *exchange, int gain)
{
    int from = tour_stop_at_end(improver->tour, exchange->ends[exchange->count - 1]);
    int to = tour_stop_at_end(improver->tour, exchange->ends[0]);
    const struct stops *stops = improver->stops;
    stops->search->allowance -= TILES_PER_TRIAL;
    /* The cheaper test goes first. */
    if (!stops->table && !exchange_is_sound(exchange))
        return false;
    int steps = stops_distance(stops, from, to, gain, improver->max_tiles);
    if (steps >= gain || !exchange_is_sound(exchange))
        return false;
    exchange->steps[exchange->count / 2 - 1] = steps;
    make(improver, exchange);
    return true;
}

/* Tries each leg at stop as the next to cut, after count ends that have gained so much. */
static bool try_cutting(struct improver *improver, struct exchange *exchange, int count, int stop,
                        int gain)
{
    const struct tour *tour = improver->tour;
    int last_end = int_min(2 * tour->place[stop], 2 * improver->stops->end - 1);
    for (int end = int_max(2 * tour->place[stop] - 1, 0); end <= last_end; end++) {
        if (count > 0 && end / 2 == exchange->ends[count - 1] / 2)
            continue;
        exchange->ends[count] = end;
        exchange->ends[count + 1] = end ^ 1;
        exchange->count = count + 2;
        int open_gain = gain + tour->legs[end / 2];
        if (count > 0 && try_closing(improver, exchange, open_gain))
            return true;
        if (count + 2 == EXCHANGE_MAX_ENDS)
            continue;
        const struct neighbour *near = improver->stops->neighbours[tour_stop_at_end(tour, end ^ 1)];
        for (int i = 0; i < NEIGHBOURS && near[i].steps < open_gain; i++) {
            exchange->steps[count / 2] = near[i].steps;
            if (try_cutting(improver, exchange, count + 2, near[i].stop, open_gain - near[i].steps))
                return true;
        }
    }
    return false;
}

static void settle(struct improver *improver)
{
    while (improver->unsettled_count > 0 && !search_is_spent(improver->stops->search)) {
        int stop = improver->unsettled[--improver->unsettled_count];
        improver->is_unsettled[stop] = false;
        try_cutting(improver, &(struct exchange){0}, 0, stop, 0);
    }
}

static void settle_all(struct improver *improver)
{
    for (int place = 0; place < improver->stops->count; place++)
        unsettle(improver, improver->tour->order[place]);
    settle(improver);
}

/* Swaps two pieces that follow each other, for better or worse. */
static void kick(struct improver *improver, struct random *random)
{
    int last_leg = improver->stops->end - 1;
    int a = random_between(random, 0, last_leg - 2);
    int b = random_between(random, a + 1, int_min(a + KICK_SPAN, last_leg - 1));
    int c = random_between(random, b + 1, int_min(b + KICK_SPAN, last_leg));
    struct exchange swap = {.ends = {2 * a + 1, 2 * a, 2 * b + 1, 2 * b, 2 * c + 1, 2 * c},
                            .count = 6};
    for (int i = 1; i < swap.count; i += 2) {
        int from = tour_stop_at_end(improver->tour, swap.ends[i]);
        int to = tour_stop_at_end(improver->tour, swap.ends[(i + 1) % swap.count]);
        swap.steps[i / 2] = stops_distance(improver->stops, from, to, FAR, FAR);
    }
    make(improver, &swap);
}

static void copy_tour(struct tour *to, const struct tour *from)
{
    size_t size = (size_t)from->stops->count * sizeof(int);
    memcpy(to->order, from->order, size);
    memcpy(to->place, from->place, size);
    memcpy(to->legs, from->legs, size);
}

static bool kick_repeatedly(struct improver *improver)
{
    struct tour best;
    if (!tour_init(&best, improver->stops)) {
        tour_release(&best);
        return false;
    }
    copy_tour(&best, improver->tour);
    struct random random;
    random_init(&random, (struct seed){0}, 0);
    int kicks = int_min(KICKS_MIN + KICKS_PER_STOP * improver->stops->count, KICKS_MAX);
    for (; kicks > 0 && !search_is_spent(improver->stops->search); kicks--) {
        improver->saved = 0;
        kick(improver, &random);
        settle(improver);
        /* Ties are kept, as a grid has wide plains of equal tours to cross. */
        if (improver->saved >= 0)
            copy_tour(&best, improver->tour);
        else
            copy_tour(improver->tour, &best);
    }
    tour_release(&best);
    return true;
}

/* Cheap gains first, so that the allowance is spread over the whole tour. */
static void settle_ever_wider(struct improver *improver)
{
    static const int widths[] = {0, 256, 4096, 65536, FAR};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        improver->max_tiles = widths[i];
        settle_all(improver);
    }
}

bool tour_improve(struct tour *tour)
{
    size_t count = (size_t)tour->stops->count;
    struct improver improver = {.tour = tour,
                                .stops = tour->stops,
                                .unsettled = calloc(count, sizeof(int)),
                                .is_unsettled = calloc(count, sizeof(bool))};
    bool ok = improver.unsettled && improver.is_unsettled;
    search_renew_allowance(tour->stops->search);
    if (ok && tour->stops->table) {
        settle_all(&improver);
        ok = kick_repeatedly(&improver);
    } else if (ok) {
        settle_ever_wider(&improver);
    }
    free(improver.unsettled);
    free(improver.is_unsettled);
    return ok;
}
