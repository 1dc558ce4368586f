#include "engine/scoring/rating.h"

#include <math.h>

#define TAU (25.0 / 300) /* added to sigma before each match, so that a rating can always move */
#define KAPPA 0.0001     /* the least share of its variance that a rating keeps */

static double spread_of(struct rating a, struct rating b)
{
    return sqrt(a.sigma * a.sigma + b.sigma * b.sigma + 2 * RATING_BETA * RATING_BETA);
}

double rating_chance_to_beat(struct rating own, struct rating other)
{
    return 1 / (1 + exp((other.mu - own.mu) / spread_of(own, other)));
}

static struct rating updated(struct rating own, struct rating other, double points)
{
    double chance = rating_chance_to_beat(own, other);
    double share = own.sigma / spread_of(own, other);
    double learnt = share * share * share * chance * (1 - chance);
    return (struct rating){.mu = own.mu + own.sigma * share * (points - chance),
                           .sigma = own.sigma * sqrt(fmax(1 - learnt, KAPPA))};
}

void ratings_update(struct rating both[2], const int ranks[2])
{
    struct rating first = {.mu = both[0].mu, .sigma = hypot(both[0].sigma, TAU)};
    struct rating second = {.mu = both[1].mu, .sigma = hypot(both[1].sigma, TAU)};
    double points = ranks[0] == ranks[1] ? 0.5 : ranks[0] < ranks[1];
    both[0] = updated(first, second, points);
    both[1] = updated(second, first, 1 - points);
}
