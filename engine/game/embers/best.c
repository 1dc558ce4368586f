/* An ember is never worth more for waiting, so a plan is only an order in which to take some, each
 * as early as can be. The search goes turn by turn over (turn, last ember, live embers taken). */
#include "engine/game/embers/best.h"

#include "engine/game/embers/schedule.h"
#include "engine/maze/paths.h"

#include <stdlib.h>

enum {
    MOST_FLOODED_TILES = 100 * 1000 * 1000,
    MOST_STATES = 1 << 20,
    MOST_WORK = 100 * 1000 * 1000, /* pairs of embers that are compared */
    NO_STATE = -1,
};

/* Just after a take. Sites are the embers, and then the starts. */
struct state {
    uint64_t taken; /* by ember, modulo 64; only those that could otherwise still be reached */
    int site, sum;
    int next; /* of the same turn */
};

struct search {
    struct schedule schedule;
    int turns, sites;
    int *steps; /* from each site to each ember; more than turns if it is too far to matter */

    struct state *states;
    int count, capacity;
    int *first_at; /* by turn */
    int *richest;  /* a hash table of states so far, by site and taken; 0 or the index plus 1 */
    size_t slots;
    int64_t work;
    int best;
    bool out_of_memory;
};

/* An ember that could come next, and when. */
struct option {
    int ember, turn;
};

static uint64_t bit_of(int ember)
{
    return UINT64_C(1) << ember % 64;
}

static int *steps_from(const struct search *search, int site)
{
    return &search->steps[(size_t)site * (size_t)search->schedule.count];
}

static struct point place_of(const struct search *search, int site)
{
    const struct schedule *schedule = &search->schedule;
    return site < schedule->count ? schedule->embers[site].at
                                  : schedule->starts[site - schedule->count];
}

/* distances is scratch space, by tile. */
static bool measure_from(struct search *search, const struct maze *maze, int site, int *distances)
{
    struct flood *flood = flood_new(maze, place_of(search, site));
    const struct ember *embers = search->schedule.embers;
    for (int i = 0; i < search->schedule.count; i++)
        distances[embers[i].at.y * maze->width + embers[i].at.x] = search->turns + 1;
    for (struct point at; flood && flood_next(flood, &at) && flood_steps(flood) <= search->turns;)
        distances[at.y * maze->width + at.x] = flood_steps(flood);
    /* Staying takes a turn too. */
    for (int i = 0; i < search->schedule.count; i++)
        steps_from(search, site)[i] =
            int_max(1, distances[embers[i].at.y * maze->width + embers[i].at.x]);
    flood_free(flood);
    return flood != NULL;
}

static bool measure(struct search *search, const struct maze *maze)
{
    int *distances = calloc((size_t)maze->width * (size_t)maze->height, sizeof *distances);
    search->steps =
        calloc((size_t)search->sites * (size_t)search->schedule.count + 1, sizeof *search->steps);
    bool has_memory = distances && search->steps;
    for (int site = 0; site < search->sites && has_memory; site++)
        has_memory = measure_from(search, maze, site, distances);
    free(distances);
    return has_memory;
}

static int *slot_of(const struct search *search, const struct state *state)
{
    uint64_t hash = (state->taken * UINT64_C(0x9E3779B97F4A7C15) + (uint64_t)state->site) *
                    UINT64_C(0xD6E8FEB86659FD93);
    for (size_t slot = (size_t)(hash >> 40);; slot++) {
        int *entry = &search->richest[slot & (search->slots - 1)];
        const struct state *other = *entry ? &search->states[*entry - 1] : NULL;
        if (!other || (other->site == state->site && other->taken == state->taken))
            return entry;
    }
}

static bool grow(struct search *search)
{
    int capacity = int_max(4 * search->capacity, 4096);
    struct state *states = realloc(search->states, (size_t)capacity * sizeof *states);
    int *old = search->richest;
    size_t old_slots = search->slots;
    int *richest = calloc(2 * (size_t)capacity, sizeof *richest);
    search->states = states ? states : search->states;
    if (!states || !richest) {
        free(richest);
        return false;
    }
    search->capacity = capacity;
    search->richest = richest;
    search->slots = 2 * (size_t)capacity;
    for (size_t i = 0; i < old_slots; i++)
        if (old[i])
            *slot_of(search, &states[old[i] - 1]) = old[i];
    free(old);
    return true;
}

static void add_state(struct search *search, int turn, struct state state)
{
    search->best = int_max(search->best, state.sum);
    if (search->count == search->capacity && !grow(search)) {
        search->out_of_memory = true;
        return;
    }
    state.next = search->first_at[turn];
    search->first_at[turn] = search->count;
    search->states[search->count++] = state;
}

/* To take one on the way never costs anything, so no best plan goes straight past it. */
static bool has_one_on_the_way(const struct search *search, const struct option *options, int count,
                               struct option to)
{
    for (int i = 0; i < count; i++)
        if (options[i].turn + steps_from(search, options[i].ember)[to.ember] <= to.turn)
            return true;
    return false;
}

static int find_options(struct search *search, int turn, const struct state *state, int oldest,
                        struct option *options)
{
    const int *steps = steps_from(search, state->site);
    int count = 0;
    for (int i = oldest; i < search->schedule.count; i++) {
        const struct ember *ember = &search->schedule.embers[i];
        struct option option = {.ember = i, .turn = int_max(turn + steps[i], ember->lit + 1)};
        bool is_taken = ember->lit < turn && (state->taken & bit_of(i));
        search->work += count + 1;
        if (!is_taken && option.turn < ember->out && option.turn <= search->turns &&
            !has_one_on_the_way(search, options, count, option))
            options[count++] = option;
    }
    return count;
}

/* Forgetting those that are out of reach anyway makes more states equal. */
static uint64_t taken_after(const struct search *search, int turn, const struct state *state,
                            int oldest, struct option option)
{
    const struct ember *embers = search->schedule.embers;
    const int *steps = steps_from(search, option.ember);
    uint64_t taken = bit_of(option.ember);
    for (int i = oldest; i < search->schedule.count && embers[i].lit < turn; i++)
        if (option.turn + steps[i] < embers[i].out)
            taken |= state->taken & bit_of(i);
    return taken;
}

static void go_on_from(struct search *search, int turn, struct state state, int oldest,
                       struct option *options)
{
    int count = find_options(search, turn, &state, oldest, options);
    for (int i = 0; i < count; i++) {
        struct option option = options[i];
        if (!has_one_on_the_way(search, options + i + 1, count - i - 1, option))
            add_state(search, option.turn,
                      (struct state){
                          .taken = taken_after(search, turn, &state, oldest, option),
                          .site = option.ember,
                          .sum = state.sum +
                                 ember_worth(&search->schedule.embers[option.ember], option.turn)});
    }
}

static bool has_given_up(const struct search *search)
{
    return search->out_of_memory || search->count >= MOST_STATES - search->schedule.count ||
           search->work >= MOST_WORK;
}

/* A state is of no use if one like it was as rich, as early. */
static void play_turn(struct search *search, int turn, int oldest, struct option *options)
{
    for (int i = search->first_at[turn]; i != NO_STATE; i = search->states[i].next) {
        int *slot = slot_of(search, &search->states[i]);
        if (!*slot || search->states[*slot - 1].sum < search->states[i].sum)
            *slot = i + 1;
    }
    for (int i = search->first_at[turn]; i != NO_STATE && !has_given_up(search);
         i = search->states[i].next)
        if (*slot_of(search, &search->states[i]) == i + 1)
            go_on_from(search, turn, search->states[i], oldest, options);
}

/* As if every ember from oldest on were taken as soon as the nearest start allows, walls or not. */
static int ceiling(const struct search *search, int oldest)
{
    int sum = 0;
    for (const struct ember *ember = search->schedule.embers + oldest;
         ember < search->schedule.embers + search->schedule.count; ember++) {
        int earliest = ember->out;
        for (int site = search->schedule.count; site < search->sites; site++) {
            struct point start = place_of(search, site);
            earliest = int_min(earliest, abs(start.x - ember->at.x) + abs(start.y - ember->at.y));
        }
        earliest = int_max(earliest, ember->lit + 1);
        sum += earliest <= search->turns ? ember_worth(ember, earliest) : 0;
    }
    return sum;
}

static bool run(struct search *search, struct best *best)
{
    struct option *options = calloc((size_t)search->schedule.count + 1, sizeof *options);
    search->first_at = calloc((size_t)search->turns + 1, sizeof *search->first_at);
    search->out_of_memory = !options || !search->first_at;
    for (int turn = 0; turn <= search->turns && !search->out_of_memory; turn++)
        search->first_at[turn] = NO_STATE;
    for (int site = search->schedule.count; site < search->sites && !search->out_of_memory; site++)
        add_state(search, 0, (struct state){.site = site});
    int oldest = 0; /* that is not out yet */
    for (int turn = 0; turn < search->turns && !has_given_up(search); turn++) {
        while (oldest < search->schedule.count && search->schedule.embers[oldest].out <= turn)
            oldest++;
        play_turn(search, turn, oldest, options);
    }
    free(options);
    if (has_given_up(search))
        best->sum = int_min(best->sum, search->best + ceiling(search, oldest));
    else
        *best = (struct best){.sum = search->best, .is_exact = true};
    return !search->out_of_memory;
}

bool embers_best(const struct maze *maze, const struct rules *rules, struct seed seed, int players,
                 struct best *best)
{
    struct search search = {.turns = rules->turns};
    bool has_memory = schedule_draw(&search.schedule, maze, rules, seed);
    search.sites = search.schedule.count + schedule_starts_used(rules, players);
    *best = (struct best){.sum = has_memory ? ceiling(&search, 0) : 0};
    if (has_memory && (int64_t)search.sites * maze->width * maze->height <= MOST_FLOODED_TILES)
        has_memory = measure(&search, maze) && run(&search, best);
    free(search.schedule.embers);
    free(search.steps);
    free(search.states);
    free(search.first_at);
    free(search.richest);
    return has_memory;
}
