/* How answers are judged, and what is told after a wrong one. */
#include "tests/unit/harness.h"

#include "engine/game/quest/riddle.h"

static const struct riddle invalid = {"isbn", "978-3-446-44073-2"};
static const struct riddle valid = {"isbn", "978-3-8274-1631-5"};
static const struct riddle happy = {"happy", .from = 5, .to = 30};
static const struct riddle half = {"birthday", .percent = 50};
static const struct riddle likely = {"birthday", .percent = 90};
static const struct riddle sure = {"birthday", .percent = 99};

TEST(an_answer_is_right_wrong_or_malformed)
{
    static const struct {
        const struct riddle *riddle;
        const char *answer;
        enum judgement judgement;
    } rows[] = {
        {&invalid, "978-3-446-44073-9", ANSWER_RIGHT},
        {&invalid, "9783446440739", ANSWER_RIGHT},
        {&invalid, "978-3-446-44073-2", ANSWER_WRONG},
        {&invalid, "978-3-8274-1631-5", ANSWER_WRONG},
        {&invalid, "978344644073", ANSWER_MALFORMED},
        {&invalid, "97834464407399", ANSWER_MALFORMED},
        {&valid, "978 3 8274-1631-5", ANSWER_RIGHT},
        {&valid, "yes", ANSWER_MALFORMED},
        {&happy, "7, 10, 13, 19, 23, 28", ANSWER_RIGHT},
        {&happy, "[28,23,19,13,10,7]", ANSWER_RIGHT},
        {&happy, "7 10 13 19 23", ANSWER_WRONG},
        {&happy, "7 10 13 19 23 23", ANSWER_WRONG},
        {&happy, "7 10 13 19 23 31", ANSWER_WRONG},
        {&happy, "7 and 10", ANSWER_MALFORMED},
        {&happy, "", ANSWER_MALFORMED},
        {&half, "23", ANSWER_RIGHT},
        {&half, "22", ANSWER_WRONG},
        {&half, "23 24", ANSWER_MALFORMED},
        {&half, "-23", ANSWER_MALFORMED},
        {&half, "4294967319", ANSWER_MALFORMED},
        {&likely, "41", ANSWER_RIGHT},
        {&sure, "57", ANSWER_RIGHT},
    };
    for (EACH_ROW(rows))
        if (riddle_kind_of(row->riddle)->judge(row->riddle, row->answer) != row->judgement)
            fail_msg("misjudged: \"%s\"", row->answer);
}

TEST(a_solution_shows_its_working)
{
    static const struct {
        const struct riddle *riddle;
        const char *start;
    } rows[] = {
        {&invalid, "978-3-446-44073-2 should be 978-3-446-44073-9"},
        {&valid, "978-3-8274-1631-5 is valid"},
        {&happy, "from 5 to 30: 7, 10, 13, 19, 23, 28\n7 -> 49 -> 97 -> 130 -> 10 -> 1\n10 -> 1\n"},
        {&half, "23 for 50%, where the chance is 50.73%"},
        {&likely, "41 for 90%"},
        {&sure, "57 for 99%"},
    };
    for (EACH_ROW(rows)) {
        char text[500] = "";
        FILE *out = fmemopen(text, sizeof text, "w");
        riddle_kind_of(row->riddle)->solve(row->riddle, out);
        fclose(out);
        text[strlen(row->start)] = '\0';
        assert_string_equal(text, row->start);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_answer_is_right_wrong_or_malformed),
        cmocka_unit_test(a_solution_shows_its_working),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
