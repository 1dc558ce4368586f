#include "engine/maze/par/stops.h"

#include <stdlib.h>

enum {
    TABLE_MAX_STOPS = 2048,
};

int stops_at(const struct stops *stops, int tile)
{
    int first = 1;
    for (int count = stops->end - 1; count > 1; count -= count / 2)
        first += stops->tiles[first + count / 2] <= tile ? count / 2 : 0;
    return first;
}

static void note_distance(struct stops *stops, int from, int to, int steps)
{
    if (stops->table)
        stops->table[from * stops->count + to] = stops->table[to * stops->count + from] = steps;
    struct neighbour *list = stops->neighbours[from];
    int place = NEIGHBOURS - 1;
    if (from == to || steps >= list[place].steps)
        return;
    for (; place > 0 && list[place - 1].steps > steps; place--)
        list[place] = list[place - 1];
    list[place] = (struct neighbour){.stop = to, .steps = steps};
}

/* Whether the search has found another stop. */
static bool find_stop(const struct stops *stops, int *stop)
{
    int tile = search_find(stops->search, MARK_TREASURE | MARK_GOAL);
    *stop = tile == stops->tiles[0] ? 0 : stops_at(stops, tile);
    return tile != NO_TILE;
}

static void measure_to_end(struct stops *stops)
{
    search_from_all(stops->search, MARK_EXIT);
    for (int stop = 0; find_stop(stops, &stop);)
        stops->to_end[stop] = stops->search->steps;
}

static void measure_from(struct stops *stops, int from, int max_tiles)
{
    struct search *search = stops->search;
    note_distance(stops, from, stops->end, stops->to_end[from]);
    search_from(search, stops->tiles[from]);
    search->max_tiles = max_tiles;
    int wanted = stops->table ? stops->end : int_min(stops->end, NEIGHBOURS + 1);
    for (int to = 0; wanted > 0 && find_stop(stops, &to); wanted--)
        note_distance(stops, from, to, search->steps);
}

static void measure(struct stops *stops)
{
    struct search *search = stops->search;
    for (int stop = 0; stop < stops->count; stop++)
        for (int i = 0; i < NEIGHBOURS; i++)
            stops->neighbours[stop][i].steps = FAR;
    search->marks[search->start] |= MARK_GOAL;
    measure_to_end(stops);
    search_renew_allowance(search);
    for (int from = 0; from < stops->end && !search_is_stopped(search); from++) {
        int share = (int)(search->allowance / (stops->end - from));
        measure_from(stops, from, stops->table ? FAR : share);
    }
    search->marks[search->start] &= ~MARK_GOAL;
}

bool stops_init(struct stops *stops, struct search *search)
{
    *stops = (struct stops){
        .search = search, .count = search->treasures + 2, .end = search->treasures + 1};
    size_t count = (size_t)stops->count;
    search_renew_allowance(search);
    bool has_table =
        count <= TABLE_MAX_STOPS && (int64_t)stops->end * search->open <= search->allowance;
    stops->tiles = calloc(count, sizeof *stops->tiles);
    stops->to_end = calloc(count, sizeof *stops->to_end);
    stops->neighbours = calloc(count, sizeof *stops->neighbours);
    stops->table = has_table ? calloc(count * count, sizeof *stops->table) : NULL;
    if (!stops->tiles || !stops->to_end || !stops->neighbours || (has_table && !stops->table))
        return false;

    stops->tiles[0] = search->start;
    for (int tile = 0, stop = 1; stop < stops->end; tile++)
        if (search->marks[tile] & MARK_TREASURE)
            stops->tiles[stop++] = tile;
    measure(stops);
    return !search_is_stopped(search);
}

void stops_release(struct stops *stops)
{
    free(stops->tiles);
    free(stops->to_end);
    free(stops->neighbours);
    free(stops->table);
}

/* Exact if to is a neighbour of from. Otherwise it is no nearer than the last that is. */
static bool look_up(const struct stops *stops, int from, int to, int *at_least)
{
    const struct neighbour *list = stops->neighbours[from];
    for (int i = 0; i < NEIGHBOURS && list[i].steps < FAR; i++) {
        if (list[i].stop == to) {
            *at_least = list[i].steps;
            return true;
        }
        if (list[i].stop != stops->end)
            *at_least = int_max(*at_least, list[i].steps);
    }
    return false;
}

int stops_distance(const struct stops *stops, int from, int to, int limit, int max_tiles)
{
    if (stops->table)
        return stops->table[from * stops->count + to];
    if (from == stops->end || to == stops->end)
        return stops->to_end[int_min(from, to)];

    struct search *search = stops->search;
    int stride = search->offsets[SOUTH];
    int a = stops->tiles[from];
    int b = stops->tiles[to];
    int steps = abs(a % stride - b % stride) + abs(a / stride - b / stride);
    if (steps >= limit || look_up(stops, from, to, &steps) || look_up(stops, to, from, &steps) ||
        steps >= limit)
        return steps;
    if (steps > max_tiles)
        return FAR;
    search_from(search, a);
    search->max_steps = limit - 1;
    search->max_tiles = max_tiles;
    return search_reach(search, b) ? search->steps : FAR;
}
