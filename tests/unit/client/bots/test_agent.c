/* What a real server cannot be made to do on cue: lose moves, and let somebody else steer. */
#include "tests/unit/client/lib/tell.h"

#include "client/bots/strategy.h"

enum {
    WIDTH = 9,
    HEIGHT = 5,
    MOST_STEPS = 20000,
};

/* No loops, and the exit comes before the treasures. */
static const char maze[HEIGHT][WIDTH + 1] = {
    " E   #  T", " ### # ##", "  T#    #", " ##### ##", "    T#   ",
};

struct race {
    char tiles[HEIGHT][WIDTH + 1];
    struct point at;
    int steps, left;
    struct chart chart;
};

static char tile_at(const struct race *race, struct point at)
{
    return chart_contains(&race->chart, at) ? race->tiles[at.y][at.x] : (char)TILE_WALL;
}

static void show(struct race *race)
{
    char rows[3][4] = {0};
    for (int i = 0; i < 9; i++)
        rows[i / 3][i % 3] =
            tile_at(race, (struct point){race->at.x + i % 3 - 1, race->at.y + i / 3 - 1});
    tell(&race->chart, "{'type':'view','x':%d,'y':%d,'steps':%d,'left':%d,'rows':['%s','%s','%s']}",
         race->at.x, race->at.y, race->steps, race->left, rows[0], rows[1], rows[2]);
}

static void start(struct race *race, int round, const char *key)
{
    *race = (struct race){.left = 3, .chart = race->chart};
    memcpy(race->tiles, maze, sizeof maze);
    tell(&race->chart,
         "{'type':'round','round':%d,'key':'%s','mode':'race','width':%d,'height':%d}", round, key,
         WIDTH, HEIGHT);
    show(race);
}

/* Returns false for a bump. */
static bool step(struct race *race, enum direction way)
{
    bool is_open = tile_at(race, point_step(race->at, way)) != TILE_WALL;
    race->at = is_open ? point_step(race->at, way) : race->at;
    race->left -= tile_at(race, race->at) == TILE_TREASURE;
    if (tile_at(race, race->at) == TILE_TREASURE)
        race->tiles[race->at.y][race->at.x] = TILE_FLOOR;
    race->steps++;
    show(race);
    return is_open;
}

/* Returns a digest of the route. */
static uint64_t finish(struct race *race, struct pilot *pilot, bool loses_moves)
{
    uint64_t route = 0;
    while (race->left > 0 || tile_at(race, race->at) != TILE_EXIT) {
        if (loses_moves) {
            pilot_choose(pilot);
            show(race);
        }
        enum direction way = pilot_choose(pilot).direction;
        assert_true(way != STAY && step(race, way));
        assert_in_range(race->steps, 0, MOST_STEPS);
        route = route * 5 + way;
    }
    return route;
}

TEST(neither_lost_moves_nor_earlier_rounds_nor_the_key_change_the_play)
{
    for (size_t i = 0; strategy_at(i); i++) {
        struct race race = {0};
        struct pilot *pilot = pilot_new(strategy_at(i), &race.chart, 7);
        start(&race, 2, "a");
        uint64_t route = finish(&race, pilot, false);
        start(&race, 1, "b");
        finish(&race, pilot, false);
        start(&race, 2, "c");
        assert_int_equal(finish(&race, pilot, true), route);
        chart_forget(&race.chart);
        start(&race, 2, "c");
        assert_int_equal(finish(&race, pilot, false), route);
        pilot_free(pilot);
        chart_forget(&race.chart);
    }
}

TEST(a_pilot_finishes_whatever_somebody_else_did_in_between)
{
    for (uint64_t trial = 0; trial < 100; trial++) {
        uint64_t dice = trial;
        for (size_t i = 0; strategy_at(i); i++) {
            struct race race = {0};
            start(&race, 1, "a");
            struct pilot *pilot = pilot_new(strategy_at(i), &race.chart, trial);
            for (int moves = roll(&dice, 60); moves > 0; moves--) {
                enum direction way = roll(&dice, 8) > 0 ? pilot_choose(pilot).direction : STAY;
                step(&race,
                     way == STAY || roll(&dice, 3) == 0 ? (enum direction)roll(&dice, STAY) : way);
            }
            finish(&race, pilot, false);
            pilot_free(pilot);
            chart_forget(&race.chart);
        }
    }
}

TEST(collector_turns_round_when_a_rival_takes_its_treasure)
{
    struct chart chart = {0};
    struct pilot *pilot = pilot_new(strategy_find("collector"), &chart, 0);
    tell(&chart, "{'type':'round','key':'a','mode':'hunt','width':8,'height':1}");
    tell(&chart, "{'type':'map','x':0,'y':0,'rows':['T     T?']}");
    tell(&chart, "{'type':'view','x':4,'y':0,'left':3}");
    assert_int_equal(pilot_choose(pilot).direction, EAST);
    tell(&chart, "{'type':'taken','x':6,'y':0}");
    assert_int_equal(pilot_choose(pilot).direction, WEST);
    tell(&chart, "{'type':'taken','x':0,'y':0}");
    assert_int_equal(pilot_choose(pilot).direction, EAST);
    tell(&chart, "{'type':'map','x':7,'y':0,'rows':['#']}");
    assert_int_equal(pilot_choose(pilot).direction, STAY);
    pilot_free(pilot);
    chart_forget(&chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neither_lost_moves_nor_earlier_rounds_nor_the_key_change_the_play),
        cmocka_unit_test(a_pilot_finishes_whatever_somebody_else_did_in_between),
        cmocka_unit_test(collector_turns_round_when_a_rival_takes_its_treasure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
