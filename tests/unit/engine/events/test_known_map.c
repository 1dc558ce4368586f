#include "tests/unit/engine/events/tell.h"

#define ROUND \
    "{'type':'round','round':1,'key':'%s','mode':'hunt','width':5,'height':1,'treasures':2}"
#define RESUMED "{'type':'welcome','resumed':true}"

static struct known_map corridor(void)
{
    struct known_map map = {0};
    assert_true(tell(&map, ROUND, "a"));
    tell(&map, "{'type':'view','x':1,'y':0,'left':2,'rows':['###','E T','###']}");
    return map;
}

static void assert_row(const struct known_map *map, const char *expected)
{
    char row[8] = "";
    for (struct point at = {0}; at.x < map->width; at.x++)
        row[at.x] = known_map_is_visited(map, at) ? (char)TILE_VISITED : known_map_tile(map, at);
    assert_string_equal(row, expected);
}

TEST(what_was_seen_stays_known_when_the_torch_moves_on)
{
    struct known_map map = corridor();
    tell(&map, "{'type':'view','x':2,'y':0,'score':1,'left':1,'rows':['###','  T','###']}");
    assert_row(&map, "E..T?");
    assert_false(known_map_is_lit(&map, (struct point){0, 0}));
    assert_true(known_map_is_lit(&map, (struct point){3, 0}));
    assert_int_equal(known_map_tile(&map, (struct point){5, 0}), TILE_WALL);
    known_map_forget(&map);
}

TEST(a_treasure_goes_when_a_rival_or_the_last_move_takes_it)
{
    struct known_map map = corridor();
    tell(&map, "{'type':'map','x':3,'y':0,'rows':['?T']}");
    tell(&map, "{'type':'taken','x':4,'y':0}");
    assert_row(&map, "E.T? ");
    tell(&map, "{'type':'finish','x':2,'y':0,'steps':1,'score':1}");
    assert_int_equal(known_map_tile(&map, map.at), TILE_FLOOR);
    assert_int_equal(map.left, 0);
    assert_true(map.is_finished);
    known_map_forget(&map);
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
        struct known_map map = corridor();
        tell(&map, "%s", row->before);
        tell(&map, ROUND, "a");
        tell(&map, "{'type':'map','x':2,'y':0,'rows':['T']}");
        unsigned edition = map.edition;
        tell(&map, "%s", row->welcome);
        bool is_new = tell(&map, ROUND, row->key);
        assert_row(&map, row->row);
        assert_int_equal(is_new, row->row[0] == TILE_UNSEEN);
        assert_int_equal(is_new, map.edition != edition);
        known_map_forget(&map);
    }
}

TEST(a_repeated_finish_of_the_round_before_leaves_no_trace)
{
    struct known_map map = corridor();
    tell(&map, RESUMED);
    tell(&map, "{'type':'finish','x':4,'y':0,'steps':9,'score':2}");
    tell(&map, ROUND, "a");
    assert_row(&map, "E.T??");
    known_map_forget(&map);
}

TEST(nonsense_from_a_server_stays_inside_the_map)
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
        struct known_map map = {0};
        tell(&map, "%s", *row);
        known_map_forget(&map);
        map = corridor();
        tell(&map, "%s", *row);
        assert_true(!map.is_placed || known_map_contains(&map, map.at));
        assert_in_range(map.rival_count, 0, OTHERS_MAX);
        assert_in_range(known_map_tile(&map, (struct point){0}), ' ', 'Z');
        known_map_forget(&map);
    }
}

static void between_views_only_a_fight_brings_healing_nearer(void **state)
{
    (void)state;
    struct known_map map = {0};
    tell(&map, "{'type':'round','key':'q','mode':'quest','width':5,'height':1}");
    tell(&map, "{'type':'fight','what':'blow'}");
    tell(&map, "{'type':'view','spells':[{'name':'heal','wait':2},{'name':'spark','wait':2}]}");
    known_map_pass_turn(&map);
    assert_int_equal(map.spells[0].wait, 2);
    assert_int_equal(map.spells[1].wait, 1);

    tell(&map, "{'type':'fight','what':'blow'}");
    known_map_pass_turn(&map);
    known_map_pass_turn(&map);
    assert_int_equal(map.spells[0].wait, 1);
    assert_int_equal(map.spells[1].wait, 0);
    known_map_forget(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_seen_stays_known_when_the_torch_moves_on),
        cmocka_unit_test(a_treasure_goes_when_a_rival_or_the_last_move_takes_it),
        cmocka_unit_test(only_the_same_seat_in_the_same_round_keeps_the_map),
        cmocka_unit_test(a_repeated_finish_of_the_round_before_leaves_no_trace),
        cmocka_unit_test(between_views_only_a_fight_brings_healing_nearer),
        cmocka_unit_test(nonsense_from_a_server_stays_inside_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
