/* A simulated term: 200 players of known skill, whose matches last from one to four seconds. */
#include "tests/unit/harness.h"

#include "base/memory.h"
#include "server/match/ladder/pairing.h"

#include <math.h>

enum {
    PLAYERS = 200
};

#define STEP (250 * MILLISECOND)

struct player {
    struct contender contender;
    double skill;
    moment busy_until;
    int matches;
    bool is_waiting;
    const struct player *last_rival;
};

struct term {
    struct player players[PLAYERS];
    struct contender *waiting[PLAYERS];
    int count, waiting_count;
    uint64_t dice;
    moment now;
    int matches, rematches;
    double gaps; /* of skill, added up */
};

static struct player *player_of(struct contender *contender)
{
    return CONTAINER_OF(contender, struct player, contender);
}

static void play(void *context, struct contender *const pair[2])
{
    struct term *term = context;
    struct player *both[2] = {player_of(pair[0]), player_of(pair[1])};
    double chance = 1 / (1 + exp((both[1]->skill - both[0]->skill) / 6));
    bool first_wins = roll(&term->dice, 1000000) < chance * 1000000;
    struct rating ratings[2] = {pair[0]->rating, pair[1]->rating};
    ratings_update(ratings, (int[]){!first_wins, first_wins});
    moment end = term->now + (1000 + roll(&term->dice, 3000)) * MILLISECOND;
    term->matches++;
    term->rematches += both[0]->last_rival == both[1];
    term->gaps += fabs(both[0]->skill - both[1]->skill);
    for (int side = 0; side < 2; side++) {
        pair[side]->rating = ratings[side];
        both[side]->busy_until = end;
        both[side]->is_waiting = false;
        both[side]->matches++;
        both[side]->last_rival = both[!side];
    }
}

static void pass(struct term *term, moment length)
{
    for (moment end = term->now + length; term->now < end; term->now += STEP) {
        int kept = 0;
        for (int i = 0; i < term->waiting_count; i++)
            if (player_of(term->waiting[i])->is_waiting)
                term->waiting[kept++] = term->waiting[i];
        for (struct player *each = term->players; each < term->players + term->count; each++) {
            if (each->is_waiting || each->busy_until > term->now)
                continue;
            each->is_waiting = true;
            term->waiting[kept++] = &each->contender;
        }
        term->waiting_count = kept;
        struct contender *pool[PLAYERS];
        memcpy((void *)pool, (void *)term->waiting, sizeof pool);
        pair_off((struct pool){pool, kept, term->count, term->now}, play, term);
    }
}

/* Skills run from 0 to 40, but the last player is far above all. */
static struct term *begin_term(int count)
{
    struct term *term = allocate(sizeof *term);
    *term = (struct term){.count = count, .dice = 1, .now = SECOND};
    for (int i = 0; i < count; i++)
        term->players[i] = (struct player){.contender.rating = RATING_OF_NEWCOMER,
                                           .skill = i + 1 < count ? 40.0 * i / count : 90};
    return term;
}

static int compare_numbers(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

TEST(nobody_starves_and_matches_are_close_and_varied)
{
    struct term *term = begin_term(PLAYERS);
    pass(term, 15 * MINUTE);
    int matches[PLAYERS];
    for (int i = 0; i < PLAYERS; i++)
        matches[i] = term->players[i].matches;
    qsort(matches, PLAYERS, sizeof *matches, compare_numbers);
    print_message("matches: least %d, median %d; rematches %d of %d; mean gap %.1f\n", matches[0],
                  matches[PLAYERS / 2], term->rematches, term->matches, term->gaps / term->matches);
    int median = matches[PLAYERS / 2];
    assert_in_range(median, 300, 400);
    assert_true(matches[0] >= 0.8 * median);
    assert_true(term->rematches < term->matches / 100);
    /* At random it would be 13.7. */
    assert_true(term->gaps / term->matches < 9);
    free(term);
}

TEST(an_improved_player_climbs_after_a_long_season)
{
    struct term *term = begin_term(PLAYERS);
    pass(term, 60 * MINUTE);
    struct player *own = &term->players[0];
    int before = own->matches;
    own->skill = 35;
    while (own->matches < before + 300)
        pass(term, SECOND);
    int above = 0;
    for (int i = 0; i < PLAYERS; i++)
        above += term->players[i].contender.rating.mu > own->contender.rating.mu;
    assert_in_range(above, 5, 50);
    free(term);
}

TEST(a_few_players_all_play_and_change_opponents)
{
    for (int count = 2; count <= 9; count++) {
        struct term *term = begin_term(count);
        pass(term, 10 * MINUTE);
        for (int i = 0; i < count; i++)
            assert_true(term->players[i].matches >= 0.6 * 2 * term->matches / count);
        assert_true(term->matches >= 40 * count);
        assert_true(count == 2 || term->rematches < term->matches / 5);
        free(term);
    }
}

TEST(landmarks_never_meet_and_nobody_plays_alone)
{
    struct term *term = begin_term(3);
    for (int i = 0; i < 3; i++)
        term->players[i].contender.is_landmark = true;
    pass(term, MINUTE);
    assert_int_equal(term->matches, 0);
    term->players[0].contender.is_landmark = false;
    pass(term, MINUTE);
    assert_int_equal(term->players[0].matches, term->matches);
    assert_in_range(term->matches, 15, 60);
    free(term);

    term = begin_term(1);
    pass(term, MINUTE);
    assert_int_equal(term->matches, 0);
    free(term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_starves_and_matches_are_close_and_varied),
        cmocka_unit_test(an_improved_player_climbs_after_a_long_season),
        cmocka_unit_test(a_few_players_all_play_and_change_opponents),
        cmocka_unit_test(landmarks_never_meet_and_nobody_plays_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
