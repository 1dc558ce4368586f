#include "engine/scoring/statistics.h"

#include "base/random.h"

#include <math.h>
#include <stdlib.h>

enum {
    DRAWS = 2000,
    TAIL = DRAWS / 40, /* 2.5% */
    STREAM_BOOTSTRAP = 1,
    STREAM_PERMUTATION,
};

/* Sums that are equal but for rounding must count as equal. */
#define SLACK 1e-9
/* 95% of a normal distribution lies within so many deviations. */
#define Z 1.959964

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

struct estimate estimate_mean(const double *scores, int count, struct seed seed)
{
    if (count == 0)
        return (struct estimate){0};
    struct random random;
    random_init(&random, seed, STREAM_BOOTSTRAP);
    double means[DRAWS];
    for (int draw = 0; draw < DRAWS; draw++) {
        double sum = 0;
        for (int i = 0; i < count; i++)
            sum += scores[random_below(&random, (uint32_t)count)];
        means[draw] = sum / count;
    }
    qsort(means, DRAWS, sizeof *means, compare);

    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += scores[i];
    return (struct estimate){
        .mean = sum / count, .low = means[TAIL - 1], .high = means[DRAWS - TAIL]};
}

struct estimate estimate_share(double wins, int count)
{
    if (count == 0)
        return (struct estimate){0};
    double weight = count + Z * Z;
    double middle = (wins + Z * Z / 2) / weight;
    double reach = Z * sqrt(wins * (count - wins) / count + Z * Z / 4) / weight;
    return (struct estimate){
        .mean = wins / count, .low = fmax(middle - reach, 0), .high = fmin(middle + reach, 1)};
}

bool differ_significantly(const double *a, const double *b, int count, struct seed seed)
{
    double seen = 0;
    for (int i = 0; i < count; i++)
        seen += a[i] - b[i];
    struct random random;
    random_init(&random, seed, STREAM_PERMUTATION);
    int as_large = 1; /* what was seen is one of the ways it could have gone */
    for (int draw = 1; draw < DRAWS; draw++) {
        double sum = 0;
        uint32_t coins = 0;
        for (int i = 0; i < count; i++) {
            coins = i % 32 == 0 ? random_next(&random) : coins >> 1;
            sum += coins & 1 ? a[i] - b[i] : b[i] - a[i];
        }
        as_large += fabs(sum) >= fabs(seen) - SLACK;
    }
    return as_large <= 2 * TAIL;
}
