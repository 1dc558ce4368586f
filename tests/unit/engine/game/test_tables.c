/* The two hash tables of a round, each against a plain array. */
#include "tests/unit/engine/game/picture.h"

#include "engine/game/state.h"

enum {
    SIDE = 100
};

static void assert_fog_is(const struct fog *fog, char plain[SIDE][SIDE], struct rect region)
{
    struct rect bounds = {0};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            assert_int_equal(fog_has_seen(fog, (struct point){x, y}), plain[y][x] != 0);
            assert_int_equal(fog_has_visited(fog, (struct point){x, y}),
                             plain[y][x] == TILE_VISITED);
            if (plain[y][x])
                bounds = rect_union(bounds, rect_intersect(region, (struct rect){x, y, 1, 1}));
        }
    }
    struct rect found = fog_bounds_within(fog, region);
    assert_memory_equal(&found, &bounds, sizeof bounds);
}

TEST(fog_agrees_with_a_plain_array)
{
    uint64_t dice = 1;
    char plain[SIDE][SIDE] = {0};
    struct fog fog = {0};
    for (int i = 0; i < 200; i++) {
        int numbers[6];
        for (size_t n = 0; n < COUNT_OF(numbers); n++)
            numbers[n] = roll(&dice, SIDE - VIEW_MAX_SIDE);
        struct rect part = {numbers[0] - 9, numbers[1] - 9, numbers[2] + 1, numbers[3] + 1};
        assert_fog_is(&fog, plain, i % 5 == 0 ? (struct rect){0, 0, SIDE, SIDE} : part);

        struct point from = {numbers[4], numbers[5]};
        uint32_t tiles = (uint32_t)roll(&dice, 1 << VIEW_MAX_SIDE);
        assert_true(fog_see(&fog, from, tiles));
        for (struct point at = from; tiles != 0; tiles >>= 1, at.x++) {
            if (tiles & 1 && roll(&dice, 4) == 0) {
                fog_visit(&fog, at);
                plain[at.y][at.x] = TILE_VISITED;
            } else if (tiles & 1 && !plain[at.y][at.x]) {
                plain[at.y][at.x] = TILE_FLOOR;
            }
        }
    }
    fog_release(&fog);
}

TEST(fog_grows_with_what_was_seen_and_not_with_the_maze)
{
    struct maze *maze = open_maze(MAZE_MAX_SIDE, MAZE_MAX_SIDE);
    maze->treasures = 1;
    maze->start = (struct point){4090, 4090};
    struct round *round = round_new(maze, &(struct rules){.fog = 1}, (struct seed){0});
    assert_true(round_apply(round, &(struct input){INPUT_JOIN, .name = "a"}));
    const struct fog *fog = &round->players[0]->fog;
    for (int steps = 0; steps < 8000; steps++) {
        /* A diagonal touches three patches in 32 steps, and the table is over a third full. */
        assert_in_range(fog->capacity, 1, 16 + steps / 4);
        assert_true(round_apply(round, &(struct input){INPUT_ACT, 0, action_of("nw"[steps % 2])}));
    }
    assert_int_equal(round->explored.capacity, fog->capacity);
    assert_int_equal(fog->bounds.width, 4003);
    round_free(round);
    maze_free(maze);
}

struct member {
    struct crowd_link link;
    struct point at;
    int arrival; /* 0 while absent */
};

static void assert_tile_holds_its_members(const struct crowd *crowd, const struct member *members,
                                          int count, struct point at)
{
    int here = 0;
    for (int i = 0; i < count; i++)
        here += members[i].arrival && point_equal(members[i].at, at);
    const struct crowd_tile *tile = crowd_at(crowd, at);
    assert_int_equal(tile->count, here);

    const struct crowd_link *link = tile->first;
    for (int latest = 0; here > 0; here--, link = link->next) {
        const struct member *member = (const struct member *)link;
        assert_true(point_equal(member->at, at) && member->arrival > latest);
        latest = member->arrival;
    }
    assert_ptr_equal(link, tile->first);
}

TEST(a_crowd_agrees_with_a_search_of_its_members)
{
    /* On few tiles the rings are long; on many, the keys collide. */
    static const int sides[] = {2, 12, MAZE_MAX_SIDE};
    for (EACH_ROW(sides)) {
        uint64_t dice = 2;
        struct member members[32] = {0};
        struct crowd crowd = {0};
        for (int turn = 1; turn < 4000; turn++) {
            int count = int_min(1 + turn / 50, (int)COUNT_OF(members));
            assert_true(crowd_reserve(&crowd, count));
            struct member *member = &members[roll(&dice, count)];
            if (member->arrival)
                crowd_remove(&crowd, &member->link, member->at);
            member->arrival = 0;
            assert_tile_holds_its_members(&crowd, members, count, member->at);
            if (roll(&dice, 8) > 0) {
                member->at.x = roll(&dice, *row);
                member->at.y = roll(&dice, *row);
                member->arrival = turn;
                crowd_add(&crowd, &member->link, member->at);
            }
            for (int i = 0; i < count; i++)
                assert_tile_holds_its_members(&crowd, members, count, members[i].at);
        }
        crowd_release(&crowd);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fog_agrees_with_a_plain_array),
        cmocka_unit_test(fog_grows_with_what_was_seen_and_not_with_the_maze),
        cmocka_unit_test(a_crowd_agrees_with_a_search_of_its_members),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
