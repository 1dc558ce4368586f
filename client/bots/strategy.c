#include "base/memory.h"
#include "client/bots/pilot.h"

#include <stdlib.h>
#include <string.h>

static const struct strategy *const strategies[] = {
    &strategy_collector, &strategy_tremaux, &strategy_wall, &strategy_random, &strategy_hobbit,
};

const struct strategy *strategy_at(size_t index)
{
    return index < COUNT_OF(strategies) ? strategies[index] : NULL;
}

const struct strategy *strategy_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(strategies); i++)
        if (strcmp(strategies[i]->name, name) == 0)
            return strategies[i];
    return NULL;
}

void strategy_names(struct buffer *list, struct guess *guess)
{
    for (size_t i = 0; i < COUNT_OF(strategies); i++) {
        buffer_printf(list, "%s%s", i > 0 ? ", " : "", strategies[i]->name);
        guess_offer(guess, strategies[i]->name);
    }
}

const char *strategy_name(const struct strategy *strategy)
{
    return strategy->name;
}

const char *strategy_help(const struct strategy *strategy)
{
    return strategy->help;
}

bool strategy_is_random(const struct strategy *strategy)
{
    return strategy->is_random;
}

/* One step of SplitMix64. */
static uint64_t mix(uint64_t state, uint64_t more)
{
    state = (state ^ more) + 0x9E3779B97F4A7C15;
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9;
    state = (state ^ state >> 27) * 0x94D049BB133111EB;
    return state ^ state >> 31;
}

uint64_t pilot_seed(const char *text)
{
    uint64_t seed = 0;
    for (; *text; text++)
        seed = mix(seed, (unsigned char)*text);
    return seed;
}

unsigned pilot_draw(const struct pilot *pilot, int64_t draw, unsigned bound)
{
    uint64_t round_seed = mix(mix(0, pilot->seed), (uint64_t)pilot->chart->round);
    return (unsigned)(mix(round_seed, (uint64_t)draw) % bound);
}

static bool is_current(const struct pilot *pilot)
{
    return pilot->memory && pilot->edition == pilot->chart->edition;
}

static void on_change(void *context, struct point at)
{
    struct pilot *pilot = context;
    if (is_current(pilot) && pilot->strategy->on_change)
        pilot->strategy->on_change(pilot, at);
}

struct pilot *pilot_new(const struct strategy *strategy, struct chart *chart, uint64_t seed)
{
    struct pilot *pilot = allocate(sizeof *pilot);
    *pilot = (struct pilot){strategy, chart, seed, strategy};
    if (strategy->on_change || strategy->outside_quests) {
        chart->on_change = on_change;
        chart->context = pilot;
    }
    return pilot;
}

void pilot_appoint_leader(struct pilot *pilot, const char *name)
{
    snprintf(pilot->leader, sizeof pilot->leader, "%s", name);
}

static void forget(struct pilot *pilot)
{
    if (pilot->memory && pilot->strategy->end)
        pilot->strategy->end(pilot);
    free(pilot->memory);
    free(pilot->marks);
}

void pilot_free(struct pilot *pilot)
{
    if (!pilot)
        return;
    if (pilot->chart->context == pilot)
        pilot->chart->on_change = NULL;
    forget(pilot);
    free(pilot);
}

/* Draws from 0 up are left to the strategies. */
static void shuffle_order(struct pilot *pilot)
{
    for (int way = 0; way < WAYS; way++) {
        int place = pilot->seed ? (int)pilot_draw(pilot, -1 - way, (unsigned)way + 1) : way;
        pilot->order[way] = pilot->order[place];
        pilot->order[place] = (enum direction)way;
    }
}

static void begin(struct pilot *pilot)
{
    const struct chart *chart = pilot->chart;
    const struct strategy *stand_in = pilot->wanted->outside_quests;
    forget(pilot);
    pilot->strategy = stand_in && chart->mode != MODE_QUEST ? stand_in : pilot->wanted;
    pilot->memory = allocate(pilot->strategy->memory_size);
    pilot->marks = allocate((size_t)chart->width * (size_t)chart->height);
    pilot->heading = STAY;
    pilot->at = chart->at;
    pilot->edition = chart->edition;
    shuffle_order(pilot);
    if (pilot->strategy->begin)
        pilot->strategy->begin(pilot);
}

/* False if the player is more than a step from where it was. */
static bool follow_player(struct pilot *pilot)
{
    for (enum direction way = NORTH; way < STAY; way++) {
        if (!point_equal(point_step(pilot->at, way), pilot->chart->at))
            continue;
        pilot->at = pilot->chart->at;
        pilot->heading = way;
        if (pilot->strategy->on_step)
            pilot->strategy->on_step(pilot);
    }
    return point_equal(pilot->at, pilot->chart->at);
}

struct action pilot_choose(struct pilot *pilot)
{
    if (!pilot->chart->is_placed)
        return (struct action){STAY};
    if (!is_current(pilot) || !follow_player(pilot))
        begin(pilot);
    const struct strategy *strategy = pilot->strategy;
    return strategy->act ? strategy->act(pilot) : (struct action){strategy->choose(pilot)};
}
