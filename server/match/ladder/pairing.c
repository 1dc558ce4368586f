#include "server/match/ladder/pairing.h"

#include <string.h>

enum {
    LEAST_CHOICE = 4,
    MOST_CHOICE = 16,
    MOST_CONSIDERED = 64,
};

/* Two who come back together would meet again at once, so they wait for a choice. */
static int choice_wanted(int population)
{
    return int_min(population, int_min(int_max(population / 3, LEAST_CHOICE), MOST_CHOICE));
}

/* From nearly 0 for the last opponent, up to 1 for a stranger. */
static double freshness(const struct contender *own, const struct contender *other)
{
    int since = 0;
    while (since < REMEMBERED_RIVALS && own->rivals[since] != other)
        since++;
    double share = (since + 0.25) / (REMEMBERED_RIVALS + 0.25);
    return share * share;
}

static double appeal(const struct contender *own, const struct contender *other)
{
    double chance = rating_chance_to_beat(own->rating, other->rating);
    double doubt =
        own->rating.sigma * own->rating.sigma + other->rating.sigma * other->rating.sigma;
    return chance * (1 - chance) * doubt * freshness(own, other);
}

static void note_meeting(struct contender *own, const struct contender *other)
{
    memmove((void *)(own->rivals + 1), (void *)own->rivals,
            (REMEMBERED_RIVALS - 1) * sizeof(struct contender *));
    own->rivals[0] = other;
    own->free_since = 0;
}

/* The others keep their order. */
static struct contender *take(struct pool *pool, int index)
{
    struct contender *taken = pool->free[index];
    memmove((void *)(pool->free + 1), (void *)pool->free,
            (size_t)index * sizeof(struct contender *));
    pool->free++;
    pool->free_count--;
    return taken;
}

static int best_opponent(const struct pool *pool, const struct contender *own)
{
    int best = 0;
    double most = -1;
    for (int i = 0; i < int_min(pool->free_count, MOST_CONSIDERED); i++) {
        double value = appeal(own, pool->free[i]);
        best = value > most ? i : best;
        most = value > most ? value : most;
    }
    return best;
}

void pair_off(struct pool pool, void (*start)(void *context, struct contender *const pair[2]),
              void *context)
{
    int wanted = choice_wanted(pool.population);
    for (int i = 0; i < pool.free_count; i++)
        pool.free[i]->free_since = pool.free[i]->free_since ? pool.free[i]->free_since : pool.now;
    for (int enough = wanted; pool.free_count >= 2; enough = wanted / 2) {
        int first = 0;
        while (first < pool.free_count && pool.free[first]->is_landmark)
            first++;
        if (first == pool.free_count ||
            (pool.free_count < enough &&
             pool.now < pool.free[first]->free_since + PAIRING_PATIENCE))
            return;
        struct contender *pair[2] = {take(&pool, first)};
        pair[1] = take(&pool, best_opponent(&pool, pair[0]));
        note_meeting(pair[0], pair[1]);
        note_meeting(pair[1], pair[0]);
        start(context, pair);
    }
}
