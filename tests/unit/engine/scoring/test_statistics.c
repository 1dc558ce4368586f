/* The intervals and the paired test keep their promises, on simulated bots. */
#include "base/random.h"
#include "engine/scoring/statistics.h"
#include "tests/unit/harness.h"

enum {
    MAZES = 100,
    CONTESTS = 400,
};

static double uniform(struct random *random)
{
    return (random_below(random, 1000) + 0.5) / 1000;
}

/* Skewed, as real scores are: one maze in five is unfinished, and few of the rest are near par. */
#define TRUE_MEAN (0.8 * 0.25)
static double play(struct random *random, double ease)
{
    return random_below(random, 5) == 0 ? 0 : ease * uniform(random);
}

static struct seed seed_of(int number)
{
    return (struct seed){{(uint8_t)number, (uint8_t)(number >> 8)}};
}

TEST(the_interval_covers_the_true_mean_95_times_in_100)
{
    struct random random;
    random_init(&random, seed_of(1), 0);
    int covered = 0;
    for (int contest = 0; contest < CONTESTS; contest++) {
        double scores[MAZES];
        for (int i = 0; i < MAZES; i++)
            scores[i] = play(&random, uniform(&random));
        struct estimate estimate = estimate_mean(scores, MAZES, seed_of(contest));
        covered += estimate.low <= TRUE_MEAN && TRUE_MEAN <= estimate.high;
    }
    print_message("covered in %d of %d\n", covered, CONTESTS);
    assert_in_range(covered, CONTESTS * 92 / 100, CONTESTS * 98 / 100);
}

/* In how many contests a bot is told from one that scores this share of what it does. */
static int times_told_apart(double share, int contests)
{
    struct random random;
    random_init(&random, seed_of(2), 0);
    int times = 0;
    for (int contest = 0; contest < contests; contest++) {
        double a[MAZES];
        double b[MAZES];
        for (int i = 0; i < MAZES; i++) {
            double ease = uniform(&random);
            a[i] = play(&random, ease);
            b[i] = play(&random, ease) * share;
        }
        times += differ_significantly(a, b, MAZES, seed_of(contest));
    }
    print_message("told apart in %d of %d\n", times, contests);
    return times;
}

TEST(equal_bots_are_called_different_5_times_in_100)
{
    assert_in_range(times_told_apart(1, CONTESTS), CONTESTS * 2 / 100, CONTESTS * 8 / 100);
}

TEST(a_bot_that_is_half_as_good_is_told_apart)
{
    assert_in_range(times_told_apart(0.5, 20), 18, 20);
}

TEST(copies_never_differ_and_five_mazes_prove_nothing)
{
    const double best[] = {1, 1, 1, 1, 1, 1, 1, 1};
    const double worst[8] = {0};
    assert_false(differ_significantly(best, best, 8, seed_of(1)));
    assert_false(differ_significantly(best, worst, 5, seed_of(1)));
    assert_true(differ_significantly(best, worst, 8, seed_of(1)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_covers_the_true_mean_95_times_in_100),
        cmocka_unit_test(equal_bots_are_called_different_5_times_in_100),
        cmocka_unit_test(a_bot_that_is_half_as_good_is_told_apart),
        cmocka_unit_test(copies_never_differ_and_five_mazes_prove_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
