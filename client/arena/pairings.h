/* Who beats whom: the count of each pair's duels, and the tables that are made of it. */
#ifndef ARENA_PAIRINGS_H
#define ARENA_PAIRINGS_H

#include "client/arena/lineup.h"

struct tally {
    int wins, draws, losses;
};

struct pairing {
    int sides[2];       /* places in the lineup, the earlier first */
    struct tally tally; /* for the first */
};

/* Zeroed memory has none. */
struct pairings {
    struct pairing *all;
    size_t count;
};

void tally_add(struct tally *tally, int64_t own_sum, int64_t other_sum);

void pairings_make(struct pairings *pairings, int bots);
void pairings_release(struct pairings *pairings);

/* These leave out the pairs that have not met. A new object, with duels and ranking. */
json_t *pairings_to_json(const struct pairings *pairings, const struct lineup *lineup);
void pairings_print(const struct pairings *pairings, const struct lineup *lineup);
void pairings_write_csv(const struct pairings *pairings, const struct lineup *lineup, FILE *out);

#endif
