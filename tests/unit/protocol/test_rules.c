/* Room rules, as JSON and as flags. */
#include "tests/unit/harness.h"

#include "base/flags.h"
#include "protocol/rule_flags.h"
#include "protocol/rules.h"

/* Sets and settles the members of an object, in which ' stands for a double quote. */
static bool read_rules(const char *members, struct rules *rules, struct error *error)
{
    char text[600];
    snprintf(text, sizeof text, "{%s}", members);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    json_t *object = json_loads(text, 0, NULL);
    assert_non_null(object);
    *rules = rules_default();
    bool is_valid = true;
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (object, name, value)
        is_valid = is_valid && rules_set_json(rules, name, value, error);
    json_decref(object);
    return is_valid && rules_settle(rules, error);
}

static void assert_rules(const struct rules *rules, const char *members)
{
    struct rules expected;
    struct error error;
    assert_true(read_rules(members, &expected, &error));
    assert_memory_equal(rules, &expected, offsetof(struct rules, seed));
    assert_string_equal(rules->seed, expected.seed);
}

TEST(the_defaults_are_the_documented_ones)
{
    struct rules rules = rules_default();
    assert_rules(&rules, "'clock':'free','rate':30,'turn_ms':200,'fog':1,'rivals':'shown',"
                         "'spectate':'explored','chat':true,'guests':true,'min_players':1,"
                         "'max_players':10000,'late_join':true,'pause_ms':3000,'rounds':0,"
                         "'max_steps':1000000,'round_seconds':0,'grace_seconds':60,"
                         "'resume_seconds':60");
}

TEST(the_length_of_a_turn_follows_the_clock_unless_it_is_given)
{
    static const struct {
        const char *members;
        int turn_ms;
    } rows[] = {
        {"'clock':'tick'", 200},
        {"'clock':'lockstep'", 1000},
        {"'turn_ms':200,'clock':'lockstep'", 200},
        {"'clock':'lockstep','turn_ms':0", 0},
    };
    for (EACH_ROW(rows)) {
        struct rules rules;
        struct error error;
        assert_true(read_rules(row->members, &rules, &error));
        assert_int_equal(rules.turn_ms, row->turn_ms);
    }
}

TEST(a_bad_rule_is_refused_with_what_would_do)
{
    static const struct {
        const char *members, *part;
    } rows[] = {
        {"'fog':0", "1 to 8 or none"},
        {"'fog':9", "1 to 8 or none"},
        {"'rate':4294967297", "rate must be a whole number"},
        {"'rate':1.0", "rate must be a whole number"},
        {"'rate':'5'", "rate must be a whole number"},
        {"'chat':'false'", "true or false, without quotes"},
        {"'chat':1", "true or false"},
        {"'clock':1", "free, tick or lockstep"},
        {"'seed':''", "1 to 64 bytes"},
        {"'turnms':5", "Did you mean turn_ms?"},
        {"'clock':'tick','turn_ms':0", "not on tick"},
        {"'min_players':3,'max_players':2", "min_players (3)"},
    };
    for (EACH_ROW(rows)) {
        struct rules rules;
        struct error error = {0};
        if (read_rules(row->members, &rules, &error) || !strstr(error.message, row->part))
            fail_msg("%s gave \"%s\"", row->members, error.message);
    }
}

TEST(rules_that_are_sent_read_back_the_same_but_for_the_seed)
{
    struct rules rules;
    struct error error;
    assert_true(read_rules("'fog':'none','mode':'race','chat':false,'seed':7", &rules, &error));
    json_t *sent = rules_to_json(&rules);
    char *members = json_dumps(sent, JSON_EMBED);
    rules.seed[0] = '\0';
    assert_rules(&rules, members);
    free(members);
    json_decref(sent);
}

TEST(only_given_rules_override)
{
    struct rules rules;
    struct rules over;
    struct error error;
    assert_true(read_rules("'rate':5,'fog':3", &rules, &error));
    assert_true(read_rules("'rate':30,'seed':'s'", &over, &error));
    rules_override(&rules, &over);
    assert_rules(&rules, "'fog':3,'seed':'s'");
    assert_true(RULE_IS_GIVEN(&rules, seed) && !RULE_IS_GIVEN(&rules, mode));
}

TEST(flags_set_rules_and_leave_operands)
{
    static const struct {
        const char *typed;
        const char *members; /* NULL for wrong usage */
        const char *operand;
        int port;
    } rows[] = {
        {"--turn-ms 50 --fog=none", "'turn_ms':50,'fog':'none'"},
        {"cave --port=9 --mode RACE", "'mode':'race'", "cave", 9},
        {"--chat off --late-join cave", "'chat':false", "cave"},
        {"--seed=a=b -", "'seed':'a=b'", "-"},
        {"-- --port", "", "--port"},
        {"--port"},
        {"--port 100"},
        {"--port 1x"},
        {"--rate -1"},
        {"--rate="},
        {"--quiet=yes"},
        {"--prot 1"},
        {"-port 1"},
        {"one two"},
    };
    for (EACH_ROW(rows)) {
        char words[64];
        char *argv[8] = {"test"};
        int argc = 1;
        snprintf(words, sizeof words, "%s", row->typed);
        for (char *rest = words; rest;)
            argv[argc++] = strsep(&rest, " ");

        int port = 0;
        bool quiet = false;
        const struct flag flags[] = {
            {"port", "N", .number = &port, .high = 99}, {"quiet", .on = &quiet}, {0}};
        struct rules rules = rules_default();
        struct command_line line = {"test", .flags = flags, .table = rule_flags(&rules),
                                    .max_operands = 1};
        assert_int_equal(flags_parse(&line, argc, argv), row->members ? FLAGS_GO_ON : EXIT_USAGE);
        if (!row->members)
            continue;
        assert_rules(&rules, row->members);
        assert_int_equal(port, row->port);
        assert_int_equal(line.operand_count, row->operand != NULL);
        if (row->operand)
            assert_string_equal(line.operands[0], row->operand);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_are_the_documented_ones),
        cmocka_unit_test(the_length_of_a_turn_follows_the_clock_unless_it_is_given),
        cmocka_unit_test(a_bad_rule_is_refused_with_what_would_do),
        cmocka_unit_test(rules_that_are_sent_read_back_the_same_but_for_the_seed),
        cmocka_unit_test(only_given_rules_override),
        cmocka_unit_test(flags_set_rules_and_leave_operands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
