/* Byes, seeding, ties and forfeits, for brackets of every small size. */
#include "tests/unit/harness.h"

#include "engine/scoring/bracket.h"

static struct bracket draw(int count)
{
    json_t *names = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(names, json_sprintf("p%d", i + 1));
    struct bracket bracket;
    assert_true(bracket_draw(&bracket, names, &(struct error){0}));
    json_decref(names);
    return bracket;
}

TEST(where_the_better_seed_wins_each_is_out_in_its_own_stage)
{
    for (int count = 2; count <= 130; count++) {
        struct bracket bracket = draw(count);
        struct bracket copy = draw(count);
        int played = 0;
        for (struct bracket_match *match; (match = bracket_next(&bracket)); played++) {
            int left = 2 << (bracket.stages - match->stage);
            assert_int_equal(match->sides[0] + match->sides[1], left - 1);
            struct leg leg = {.scores = {count - match->sides[0], count - match->sides[1]}};
            bracket_add_leg(&bracket, match, &leg);
            assert_int_equal(match->decision, UNDECIDED);
            bracket_add_leg(&bracket, match, &leg);
            json_t *stored = bracket_match_to_json(&bracket, match);
            assert_true(bracket_restore_match(&copy, stored));
            json_decref(stored);
        }
        assert_int_equal(played, count - 1);
        assert_string_equal(bracket_winner(&bracket)->text, "p1");
        assert_string_equal(bracket_winner(&copy)->text, "p1");
        bracket_release(&bracket);
        bracket_release(&copy);
    }
}

TEST(a_tie_is_played_on_and_then_goes_to_the_better_seed)
{
    struct bracket bracket = draw(4);
    struct bracket_match *match = bracket_next(&bracket);
    static const struct leg legs[] = {{{5, 3}}, {{3, 5}}, {{0, 9}}, {{8, 0}}};
    for (EACH_ROW(legs))
        bracket_add_leg(&bracket, match, row);
    assert_int_equal(match->decision, DECIDED_BY_SCORE);
    bracket_forfeit(&bracket, bracket_next(&bracket), (bool[]){true, true});

    match = bracket_next(&bracket);
    assert_int_equal(match->sides[0], 3);
    while (match->decision == UNDECIDED)
        bracket_add_leg(&bracket, match, &(struct leg){{7, 7}});
    assert_int_equal(match->leg_count, 6);
    assert_int_equal(match->decision, DECIDED_BY_SEEDING);
    assert_string_equal(bracket_winner(&bracket)->text, "p2");
    bracket_release(&bracket);
}

TEST(a_stored_match_of_other_players_does_not_fit)
{
    struct bracket first = draw(3), again = draw(3);
    bracket_forfeit(&first, bracket_next(&first), (bool[]){true, false});
    bracket_forfeit(&again, bracket_next(&again), (bool[]){false, true});
    struct bracket_match *final = bracket_next(&first);
    bracket_forfeit(&first, final, (bool[]){true, false});
    json_t *stored = bracket_match_to_json(&first, final);
    assert_false(bracket_restore_match(&again, stored));
    assert_null(bracket_winner(&again));
    json_decref(stored);
    bracket_release(&first);
    bracket_release(&again);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(where_the_better_seed_wins_each_is_out_in_its_own_stage),
        cmocka_unit_test(a_tie_is_played_on_and_then_goes_to_the_better_seed),
        cmocka_unit_test(a_stored_match_of_other_players_does_not_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
