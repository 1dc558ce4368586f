#include "tests/unit/client/lib/tell.h"

#define ROUND \
    "{'type':'round','round':1,'key':'%s','mode':'hunt','width':5,'height':1,'treasures':2}"
#define RESUMED "{'type':'welcome','resumed':true}"

static struct chart corridor(void)
{
    struct chart chart = {0};
    assert_true(tell(&chart, ROUND, "a"));
    tell(&chart, "{'type':'view','x':1,'y':0,'left':2,'rows':['###','E T','###']}");
    return chart;
}

static void assert_row(const struct chart *chart, const char *expected)
{
    char row[8] = "";
    for (struct point at = {0}; at.x < chart->width; at.x++)
        row[at.x] = chart_is_visited(chart, at) ? (char)TILE_VISITED : chart_tile(chart, at);
    assert_string_equal(row, expected);
}

TEST(what_was_seen_stays_known_when_the_torch_moves_on)
{
    struct chart chart = corridor();
    tell(&chart, "{'type':'view','x':2,'y':0,'score':1,'left':1,'rows':['###','  T','###']}");
    assert_row(&chart, "E..T?");
    assert_false(chart_is_lit(&chart, (struct point){0, 0}));
    assert_true(chart_is_lit(&chart, (struct point){3, 0}));
    assert_int_equal(chart_tile(&chart, (struct point){5, 0}), TILE_WALL);
    chart_forget(&chart);
}

TEST(a_treasure_goes_when_a_rival_or_the_last_move_takes_it)
{
    struct chart chart = corridor();
    tell(&chart, "{'type':'map','x':3,'y':0,'rows':['?T']}");
    tell(&chart, "{'type':'taken','x':4,'y':0}");
    assert_row(&chart, "E.T? ");
    tell(&chart, "{'type':'finish','x':2,'y':0,'steps':1,'score':1}");
    assert_int_equal(chart_tile(&chart, chart.at), TILE_FLOOR);
    assert_int_equal(chart.left, 0);
    assert_true(chart.is_finished);
    chart_forget(&chart);
}

TEST(only_the_same_seat_in_the_same_round_keeps_the_map)
{
    static const struct {
        const char *before, *welcome, *key, *row;
    } rows[] = {
        {"{}", RESUMED, "a", "E.T??"},
        {"{}", RESUMED, "b", "?????"},
        {"{}", "{'type':'welcome'}", "a", "?????"},
        {"{'type':'watching'}", RESUMED, "a", "?????"},
    };
    for (EACH_ROW(rows)) {
        struct chart chart = corridor();
        tell(&chart, "%s", row->before);
        tell(&chart, ROUND, "a");
        tell(&chart, "{'type':'map','x':2,'y':0,'rows':['T']}");
        unsigned edition = chart.edition;
        tell(&chart, "%s", row->welcome);
        bool is_new = tell(&chart, ROUND, row->key);
        assert_row(&chart, row->row);
        assert_int_equal(is_new, row->row[0] == TILE_UNSEEN);
        assert_int_equal(is_new, chart.edition != edition);
        chart_forget(&chart);
    }
}

TEST(a_repeated_finish_of_the_round_before_leaves_no_trace)
{
    struct chart chart = corridor();
    tell(&chart, RESUMED);
    tell(&chart, "{'type':'finish','x':4,'y':0,'steps':9,'score':2}");
    tell(&chart, ROUND, "a");
    assert_row(&chart, "E.T??");
    chart_forget(&chart);
}

TEST(nonsense_from_a_server_stays_inside_the_chart)
{
    static const char *const lines[] = {
        "{'type':'view','x':-1,'y':99999999999,'rows':['###','# #','###']}",
        "{'type':'view','x':0,'y':0,'rows':[7,null,'#######################################']}",
        "{'type':'view','rows':['','','','','','','','','','','','','','','','','','','']}",
        "{'type':'map','x':2147483647,'y':-2147483648,'rows':['TT','TT']}",
        "{'type':'map','rows':['\xC3\xA9\\u001b']}",
        "{'type':'taken','x':5,'y':1}",
        "{'type':'finish','x':77,'score':3}",
        "{'type':'others','players':[1,2,3,4,5,6,7,8,{'name':'ninth'}]}",
        "{'type':'frame','tiles':[[],{'rows':{}}]}",
        "{'type':'round','key':'c','width':-4,'height':9999999999}",
    };
    for (EACH_ROW(lines)) {
        struct chart chart = {0};
        tell(&chart, "%s", *row);
        chart_forget(&chart);
        chart = corridor();
        tell(&chart, "%s", *row);
        assert_true(!chart.is_placed || chart_contains(&chart, chart.at));
        assert_in_range(chart.rival_count, 0, OTHERS_MAX);
        assert_in_range(chart_tile(&chart, (struct point){0}), ' ', 'Z');
        chart_forget(&chart);
    }
}

static void between_views_only_a_fight_brings_healing_nearer(void **state)
{
    (void)state;
    struct chart chart = {0};
    tell(&chart, "{'type':'round','key':'q','mode':'quest','width':5,'height':1}");
    tell(&chart, "{'type':'fight','what':'blow'}");
    tell(&chart, "{'type':'view','spells':[{'name':'heal','wait':2},{'name':'spark','wait':2}]}");
    chart_pass_turn(&chart);
    assert_int_equal(chart.spells[0].wait, 2);
    assert_int_equal(chart.spells[1].wait, 1);

    tell(&chart, "{'type':'fight','what':'blow'}");
    chart_pass_turn(&chart);
    chart_pass_turn(&chart);
    assert_int_equal(chart.spells[0].wait, 1);
    assert_int_equal(chart.spells[1].wait, 0);
    chart_forget(&chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_seen_stays_known_when_the_torch_moves_on),
        cmocka_unit_test(a_treasure_goes_when_a_rival_or_the_last_move_takes_it),
        cmocka_unit_test(only_the_same_seat_in_the_same_round_keeps_the_map),
        cmocka_unit_test(a_repeated_finish_of_the_round_before_leaves_no_trace),
        cmocka_unit_test(between_views_only_a_fight_brings_healing_nearer),
        cmocka_unit_test(nonsense_from_a_server_stays_inside_the_chart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
