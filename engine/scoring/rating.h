/* Weng and Lin's Plackett-Luce ratings (JMLR 12, 2011), with the constants of OpenSkill. */
#ifndef SCORING_RATING_H
#define SCORING_RATING_H

#define RATING_BETA (25.0 / 6) /* how much one performance strays from the skill */

struct rating {
    double mu, sigma;
};

#define RATING_OF_NEWCOMER ((struct rating){.mu = 25, .sigma = 25.0 / 3})

/* What the skill is almost surely above. */
static inline double rating_shown(struct rating rating)
{
    return rating.mu - 3 * rating.sigma;
}

/* The lower rank has won, and equal ones are a tie. */
void ratings_update(struct rating both[2], const int ranks[2]);
double rating_chance_to_beat(struct rating own, struct rating other);

#endif
