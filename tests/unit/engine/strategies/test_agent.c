/* What a real server cannot be made to do on cue: lose moves, and let somebody else steer. */
#include "tests/unit/engine/events/tell.h"

#include "engine/strategies/strategy.h"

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
    struct known_map map;
};

static char tile_at(const struct race *race, struct point at)
{
    return known_map_contains(&race->map, at) ? race->tiles[at.y][at.x] : (char)TILE_WALL;
}

static void show(struct race *race)
{
    char rows[3][4] = {0};
    for (int i = 0; i < 9; i++)
        rows[i / 3][i % 3] =
            tile_at(race, (struct point){race->at.x + i % 3 - 1, race->at.y + i / 3 - 1});
    tell(&race->map, "{'type':'view','x':%d,'y':%d,'steps':%d,'left':%d,'rows':['%s','%s','%s']}",
         race->at.x, race->at.y, race->steps, race->left, rows[0], rows[1], rows[2]);
}

static void start(struct race *race, int round, const char *key)
{
    *race = (struct race){.left = 3, .map = race->map};
    memcpy(race->tiles, maze, sizeof maze);
    tell(&race->map, "{'type':'round','round':%d,'key':'%s','mode':'race','width':%d,'height':%d}",
         round, key, WIDTH, HEIGHT);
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
static uint64_t finish(struct race *race, struct agent *agent, bool loses_moves)
{
    uint64_t route = 0;
    while (race->left > 0 || tile_at(race, race->at) != TILE_EXIT) {
        if (loses_moves) {
            agent_choose(agent);
            show(race);
        }
        enum direction way = agent_choose(agent).direction;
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
        struct agent *agent = agent_new(strategy_at(i), &race.map, 7);
        start(&race, 2, "a");
        uint64_t route = finish(&race, agent, false);
        start(&race, 1, "b");
        finish(&race, agent, false);
        start(&race, 2, "c");
        assert_int_equal(finish(&race, agent, true), route);
        known_map_forget(&race.map);
        start(&race, 2, "c");
        assert_int_equal(finish(&race, agent, false), route);
        agent_free(agent);
        known_map_forget(&race.map);
    }
}

TEST(an_agent_finishes_whatever_somebody_else_did_in_between)
{
    for (uint64_t trial = 0; trial < 100; trial++) {
        uint64_t dice = trial;
        for (size_t i = 0; strategy_at(i); i++) {
            struct race race = {0};
            start(&race, 1, "a");
            struct agent *agent = agent_new(strategy_at(i), &race.map, trial);
            for (int moves = roll(&dice, 60); moves > 0; moves--) {
                enum direction way = roll(&dice, 8) > 0 ? agent_choose(agent).direction : STAY;
                step(&race,
                     way == STAY || roll(&dice, 3) == 0 ? (enum direction)roll(&dice, STAY) : way);
            }
            finish(&race, agent, false);
            agent_free(agent);
            known_map_forget(&race.map);
        }
    }
}

TEST(collector_turns_round_when_a_rival_takes_its_treasure)
{
    struct known_map map = {0};
    struct agent *agent = agent_new(strategy_find("collector"), &map, 0);
    tell(&map, "{'type':'round','key':'a','mode':'hunt','width':8,'height':1}");
    tell(&map, "{'type':'map','x':0,'y':0,'rows':['T     T?']}");
    tell(&map, "{'type':'view','x':4,'y':0,'left':3}");
    assert_int_equal(agent_choose(agent).direction, EAST);
    tell(&map, "{'type':'taken','x':6,'y':0}");
    assert_int_equal(agent_choose(agent).direction, WEST);
    tell(&map, "{'type':'taken','x':0,'y':0}");
    assert_int_equal(agent_choose(agent).direction, EAST);
    tell(&map, "{'type':'map','x':7,'y':0,'rows':['#']}");
    assert_int_equal(agent_choose(agent).direction, STAY);
    agent_free(agent);
    known_map_forget(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neither_lost_moves_nor_earlier_rounds_nor_the_key_change_the_play),
        cmocka_unit_test(an_agent_finishes_whatever_somebody_else_did_in_between),
        cmocka_unit_test(collector_turns_round_when_a_rival_takes_its_treasure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
