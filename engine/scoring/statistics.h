/* How sure a ranking is. Equal scores and seeds give equal answers, for every bot alike. */
#ifndef SCORING_STATISTICS_H
#define SCORING_STATISTICS_H

#include "base/random.h"
#include "protocol/types.h"

struct estimate {
    double mean;
    double low, high; /* a 95% interval for the mean on mazes of this kind, within 0 to 1 */
};

/* The interval is a bootstrap's percentiles. */
struct estimate estimate_mean(const double *scores, int count, struct seed seed);

/* Wilson's interval, which stays honest when all or none are won. A draw is half a win. */
struct estimate estimate_share(double wins, int count);

/* Whether two bots differ on the same mazes by more than luck would explain, at the 5% level: a
 * two-sided permutation test, which swaps their scores on each maze at random. */
bool differ_significantly(const double *a, const double *b, int count, struct seed seed);

#endif
