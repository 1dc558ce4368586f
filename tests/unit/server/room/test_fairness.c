/* What may decide a round on a turn clock, and what may not. */
#include "tests/unit/server/room/fake.h"

#define TICK (200 * MILLISECOND)

/* A number in the player's own row of the result that it has just read. */
static int64_t own(const struct fake *fake, const char *name)
{
    json_t *number = json_object_get(inbox_field(&fake->inbox, "result", "you"), name);
    assert_true(json_is_integer(number));
    return json_integer_value(number);
}

/* One move for each letter, and one tick for each move. */
static void walk(struct fake *fake, const char *letters)
{
    for (; *letters; letters++) {
        fake_move(fake, (char[]){*letters, '\0'});
        wind(fake->world, TICK);
    }
}

TEST(twins_tie_for_every_order_of_their_moves)
{
    static const char *const rules[] = {"clock=tick mode=hunt", "clock=tick mode=race",
                                        "clock=lockstep mode=hunt", "clock=lockstep mode=race"};
    for (EACH_ROW(rules)) {
        /* Bit n says which of them is the first in turn n. */
        for (int order = 0; order < 16; order++) {
            struct world *world = world_new(maze_of("@TT T"), *row);
            struct fake *twins[] = {fake_seated(world, "ada"), fake_seated(world, "bob")};
            for (int turn = 0; turn < 4; turn++) {
                fake_move(twins[order >> turn & 1], "e");
                wind(world, TICK - 1);
                fake_move(twins[~order >> turn & 1], "e");
                wind(world, 1);
            }
            for (int i = 0; i < 2; i++) {
                const char *heard = inbox_read(&twins[i]->inbox);
                assert_non_null(strstr(heard, "finish:done result"));
                assert_null(strstr(heard, "taken"));
                assert_int_equal(own(twins[i], "rank"), 1);
                assert_int_equal(own(twins[i], "score"), 3);
                assert_int_equal(own(twins[i], "turns"), 4);
            }
            world_free(world);
        }
    }
}

TEST(a_treasure_that_several_take_at_once_is_told_once_under_the_first_name)
{
    static const char *const orders[][2] = {{"ada", "bob"}, {"bob", "ada"}};
    for (EACH_ROW(orders)) {
        struct world *world = world_new(maze_of("@T T"), "clock=lockstep");
        struct fake *cy = fake_seated(world, "cy");
        fake_move(fake_seated(world, (*row)[0]), "e");
        fake_move(fake_seated(world, (*row)[1]), "e");
        fake_move(cy, ".");
        assert_heard(cy, "taken others view");
        assert_string_equal(json_string_value(inbox_field(&cy->inbox, "taken", "by")), "ada");
        assert_field(cy, "view", "left", 1);
        world_free(world);
    }
}

TEST(a_race_is_ranked_by_turns_on_tick_and_by_steps_on_lockstep)
{
    static const struct {
        const char *rules;
        int hasty, careful;
    } rows[] = {{"clock=tick", 1, 2}, {"clock=lockstep turn_ms=200", 2, 1}};
    for (EACH_ROW(rows)) {
        struct world *world = world_new(maze_of("@ E"), row->rules);
        struct fake *hasty = fake_seated(world, "hasty");
        struct fake *careful = fake_seated(world, "careful");
        walk(hasty, "nee");
        walk(careful, "ee");
        inbox_read(&hasty->inbox);
        inbox_read(&careful->inbox);
        assert_int_equal(own(hasty, "rank"), row->hasty);
        assert_int_equal(own(careful, "rank"), row->careful);
        world_free(world);
    }
}

TEST(turns_count_from_the_first_entry_and_go_on_while_away)
{
    struct world *world = world_new(maze_of("@ E"), "clock=tick");
    struct fake *early = fake_seated(world, "early");
    struct fake *lost = fake_seated(world, "lost");
    seat_drop(lost->receiver.seat, false);
    seat_leave(fake_seated(world, "left")->receiver.seat);
    wind(world, 10 * TICK + TICK / 2);
    struct fake *players[] = {fake_seated(world, "late"), early, fake_resume(world, lost->token),
                              fake_seated(world, "left")};
    for (int turn = 0; turn < 2; turn++) {
        for (EACH_ROW(players))
            fake_move(*row, "e");
        wind(world, TICK);
    }
    for (EACH_ROW(players)) {
        inbox_read(&(*row)->inbox);
        assert_int_equal(own(*row, "turns"), row == players ? 2 : 12);
        assert_int_equal(own(*row, "rank"), row == players ? 1 : 2);
    }
    world_free(world);
}

TEST(leaving_and_coming_back_buys_no_second_move_in_a_turn)
{
    static const char *const rules[] = {"clock=tick", "clock=lockstep turn_ms=200"};
    for (EACH_ROW(rules)) {
        struct world *world = world_new(maze_of("@      T"), *row);
        fake_seated(world, "bob");
        struct fake *ada = fake_seated(world, "ada");
        for (int i = 0; i < 5; i++) {
            fake_move(ada, "e");
            seat_leave(ada->receiver.seat);
            ada = fake_seated(world, "ada");
        }
        walk(ada, "e");
        inbox_read(&ada->inbox);
        assert_field(ada, "view", "x", 1);
        assert_field(ada, "view", "turn", 1);
        world_free(world);
    }
}

enum {
    SLOW,
    SILENT,
    KILLED,
    CLASS_SIZE = 200
};

static void answer_view(struct fake *bot)
{
    inbox_read(&bot->inbox);
    if (inbox_field(&bot->inbox, "view", "turn"))
        fake_move(bot, "e");
}

TEST(a_lockstep_class_finishes_despite_a_slow_a_silent_and_a_killed_bot)
{
    struct world *world =
        world_new(maze_of("@T      E"), "clock=lockstep mode=race min_players=200 rivals=hidden");
    struct fake *bots[CLASS_SIZE];
    for (int i = 0; i < CLASS_SIZE; i++)
        bots[i] = fake_join(world, NULL, HOME);

    for (int pass = 0; pass < 40; pass++) {
        if (pass == 8)
            seat_drop(bots[KILLED]->receiver.seat, false);
        if (pass == 12)
            bots[KILLED] = fake_resume(world, bots[KILLED]->token);
        for (int i = 0; i < CLASS_SIZE; i++)
            if (bots[i]->receiver.seat && i != SILENT && (i != SLOW || pass % 5 == 4))
                answer_view(bots[i]);
        if (pass == 12) {
            assert_field(bots[KILLED], "view", "x", 4);
            assert_field(bots[KILLED], "view", "score", 1);
            json_t *rows = inbox_field(&bots[KILLED]->inbox, "map", "rows");
            assert_string_equal(json_string_value(json_array_get(rows, 0)), "..... ");
        }
        wind(world, SECOND / 2);
    }
    wind(world, MINUTE);

    for (int i = 0; i < CLASS_SIZE; i++) {
        inbox_read(&bots[i]->inbox);
        assert_int_equal(own(bots[i], "rank"), i == SILENT ? CLASS_SIZE : 1);
        assert_int_equal(own(bots[i], "steps"), i == SILENT ? 0 : 8);
        assert_int_equal(own(bots[i], "turns") == 8, i > KILLED);
    }
    world_free(world);
}

enum {
    CROWD_SIZE = 2000,
    RESTLESS = 100,
    /* Ten lists of eight long names, and twenty moves, each with a view and one more list. */
    OTHERS_BYTES = 10 * 500,
    MOVES_BYTES = 20 * (150 + 500),
};

TEST(a_crowd_on_one_tile_costs_each_player_a_bounded_number_of_bytes)
{
    static const char *const rules[] = {"rate=20", "clock=tick turn_ms=50",
                                        "clock=lockstep turn_ms=50"};
    for (EACH_ROW(rules)) {
        struct world *world = world_new(maze_of("@  T"), *row);
        struct fake *crowd[CROWD_SIZE];
        for (int i = 0; i < CROWD_SIZE; i++) {
            char name[NAME_SIZE];
            snprintf(name, sizeof name, "%024d", i);
            crowd[i] = fake_join(world, name, HOME);
        }
        /* In each turn a few more step out of the light, which is news to everybody. */
        for (int turn = 0; turn < 20; turn++) {
            for (int i = 0; i < RESTLESS; i++)
                fake_move(crowd[i], turn == i % 20 || turn == i % 20 + 1 ? "e" : ".");
            wind(world, 50 * MILLISECOND);
        }
        for (int i = 0; i < CROWD_SIZE; i++)
            assert_in_range(crowd[i]->inbox.unread.length, 1,
                            1500 + OTHERS_BYTES + (i < RESTLESS ? MOVES_BYTES : 0));
        struct fake *last = crowd[CROWD_SIZE - 1];
        wind(world, TICK);
        inbox_read(&last->inbox);
        assert_field(last, "others", "more", CROWD_SIZE - 1 - OTHERS_MAX - RESTLESS * 19 / 20);
        world_free(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twins_tie_for_every_order_of_their_moves),
        cmocka_unit_test(a_treasure_that_several_take_at_once_is_told_once_under_the_first_name),
        cmocka_unit_test(a_race_is_ranked_by_turns_on_tick_and_by_steps_on_lockstep),
        cmocka_unit_test(turns_count_from_the_first_entry_and_go_on_while_away),
        cmocka_unit_test(leaving_and_coming_back_buys_no_second_move_in_a_turn),
        cmocka_unit_test(a_lockstep_class_finishes_despite_a_slow_a_silent_and_a_killed_bot),
        cmocka_unit_test(a_crowd_on_one_tile_costs_each_player_a_bounded_number_of_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
