/* When the tick and lockstep clocks end a turn, and whom they wait for. */
#include "tests/unit/server/room/fake.h"

#define CORRIDOR "@                   T"
#define TICK (200 * MILLISECOND)

TEST(a_tick_lasts_turn_ms_however_early_the_moves_are_in)
{
    static const struct {
        const char *rules;
        moment turn;
    } rows[] = {{"clock=tick", TICK}, {"clock=tick turn_ms=50 rate=1", 50 * MILLISECOND}};
    for (EACH_ROW(rows)) {
        struct world *world = world_new(maze_of(CORRIDOR), row->rules);
        struct fake *ada = fake_seated(world, "ada");
        for (int turn = 1; turn <= 3; turn++) {
            fake_move(ada, "e");
            wind(world, row->turn - 1);
            assert_heard(ada, "");
            wind(world, 1);
            assert_heard(ada, "view");
            assert_field(ada, "view", "turn", turn);
            assert_field(ada, "view", "x", turn);
        }
        world_free(world);
    }
}

TEST(a_turn_without_a_move_brings_no_view_and_costs_no_step)
{
    struct world *world = world_new(maze_of(CORRIDOR), "clock=tick");
    struct fake *ada = fake_seated(world, "ada");
    wind(world, 5 * TICK);
    assert_heard(ada, "");
    fake_move(ada, ".");
    wind(world, TICK);
    assert_heard(ada, "view");
    assert_field(ada, "view", "turn", 6);
    assert_field(ada, "view", "steps", 0);
    world_free(world);
}

TEST(a_late_server_keeps_the_beat_but_never_rushes_turns_to_catch_up)
{
    static const struct {
        moment late, next_turn;
    } rows[] = {{TICK / 4, TICK - TICK / 4}, {TICK - 1, TICK}, {MINUTE, TICK}};
    for (EACH_ROW(rows)) {
        struct world *world = world_new(maze_of(CORRIDOR), "clock=tick");
        struct fake *ada = fake_seated(world, "ada");
        timers_run(&world->timers, world->timers.now + TICK + row->late);
        fake_move(ada, "e");
        wind(world, row->next_turn - 1);
        assert_heard(ada, "");
        wind(world, 1);
        assert_heard(ada, "view");
        assert_field(ada, "view", "turn", 2);
        world_free(world);
    }
}

struct duel {
    struct world *world;
    struct fake *ada, *bob;
};

static struct duel duel_new(const char *picture, const char *rules)
{
    struct duel duel = {world_new(maze_of(picture), rules)};
    duel.ada = fake_seated(duel.world, "ada");
    duel.bob = fake_seated(duel.world, "bob");
    return duel;
}

/* How long a stay waits for its reply, to the millisecond. */
static moment time_to_reply(struct fake *fake)
{
    int replies = fake->replies;
    moment waited = 0;
    for (fake_move(fake, "."); fake->replies == replies; waited += MILLISECOND) {
        assert_true(waited < MINUTE);
        wind(fake->world, MILLISECOND);
    }
    return waited;
}

TEST(lockstep_ends_a_turn_with_the_last_move_and_gives_the_next_its_full_time)
{
    struct duel duel = duel_new(CORRIDOR, "clock=lockstep rivals=hidden");
    fake_move(duel.ada, "e");
    wind(duel.world, SECOND - 1);
    assert_heard(duel.ada, "");
    fake_move(duel.bob, "e");
    assert_heard(duel.ada, "view");
    assert_heard(duel.bob, "view");
    assert_int_equal(time_to_reply(duel.ada), SECOND);
    world_free(duel.world);
}

TEST(lockstep_waits_three_turns_in_a_row_for_a_player_and_again_once_it_moves)
{
    struct duel duel = duel_new(CORRIDOR, "clock=lockstep");
    for (int spell = 0; spell < 2; spell++) {
        for (int missed = 0; missed < 3; missed++)
            assert_int_equal(time_to_reply(duel.ada), SECOND);
        assert_int_equal(time_to_reply(duel.ada), 0);
        fake_move(duel.bob, "e");
        assert_int_equal(time_to_reply(duel.ada), 0);
    }
    for (int spell = 0; spell < 3; spell++) {
        assert_int_equal(time_to_reply(duel.ada), SECOND);
        assert_int_equal(time_to_reply(duel.ada), SECOND);
        fake_move(duel.bob, "e");
        fake_move(duel.ada, ".");
    }
    world_free(duel.world);
}

TEST(a_player_given_up_on_is_awaited_in_later_rounds_once_it_moves_however_late)
{
    struct duel duel = duel_new("@T", "clock=lockstep pause_ms=0");
    for (int missed = 0; missed < 3; missed++)
        time_to_reply(duel.ada);
    fake_move(duel.ada, "e");
    wind(duel.world, 1);
    assert_int_equal(time_to_reply(duel.ada), 0);

    struct error error;
    assert_false(seat_act(duel.bob->receiver.seat, action_of('e'), 1, &error));
    assert_int_equal(error.code, ERROR_STALE_ROUND);
    fake_move(duel.ada, "e");
    wind(duel.world, 1);
    assert_int_equal(time_to_reply(duel.ada), SECOND);
    world_free(duel.world);
}

TEST(lockstep_does_not_wait_for_the_disconnected_until_they_move_again)
{
    struct duel duel = duel_new(CORRIDOR, "clock=lockstep rivals=hidden");
    fake_move(duel.ada, "e");
    seat_drop(duel.bob->receiver.seat, false);
    assert_heard(duel.ada, "view");
    struct fake *back = fake_resume(duel.world, duel.bob->token);
    assert_int_equal(time_to_reply(duel.ada), 0);
    fake_move(back, "e");
    assert_int_equal(time_to_reply(duel.ada), 0);
    assert_int_equal(time_to_reply(duel.ada), SECOND);
    world_free(duel.world);
}

TEST(lockstep_does_not_wait_for_who_has_left_finished_or_not_been_let_in)
{
    struct duel duel = duel_new("@E", "clock=lockstep rivals=hidden");
    fake_move(duel.ada, ".");
    seat_leave(duel.bob->receiver.seat);
    assert_heard(duel.ada, "view");
    fake_move(fake_seated(duel.world, "cy"), "e");
    fake_move(duel.ada, ".");
    assert_int_equal(time_to_reply(duel.ada), 0);
    world_free(duel.world);

    duel = duel_new("@E", "clock=lockstep late_join=false");
    assert_int_equal(time_to_reply(duel.ada), 0);
    world_free(duel.world);
}

TEST(coming_back_does_not_renew_the_patience_of_lockstep)
{
    struct duel duel = duel_new(CORRIDOR, "clock=lockstep");
    for (int turn = 0; turn < 5; turn++) {
        seat_leave(duel.bob->receiver.seat);
        duel.bob = fake_resume(duel.world, fake_seated(duel.world, "bob")->token);
        assert_int_equal(time_to_reply(duel.ada), turn < 3 ? SECOND : 0);
    }
    world_free(duel.world);
}

TEST(with_turn_ms_0_lockstep_waits_for_ever)
{
    struct duel duel = duel_new(CORRIDOR, "clock=lockstep turn_ms=0 rivals=hidden");
    fake_move(duel.ada, "e");
    wind(duel.world, 600 * MINUTE);
    assert_heard(duel.ada, "");
    fake_move(duel.bob, "e");
    assert_heard(duel.ada, "view");
    assert_field(duel.ada, "view", "turn", 1);
    world_free(duel.world);
}

static const char *const turn_clocks[] = {"clock=tick", "clock=lockstep turn_ms=200"};

TEST(others_comes_before_the_view_of_its_turn_and_only_with_news)
{
    for (EACH_ROW(turn_clocks)) {
        struct world *world = world_new(maze_of(CORRIDOR), *row);
        struct fake *ada = fake_seated(world, "ada");
        struct fake *bob = fake_join(world, "bob", HOME);
        assert_heard(bob, "welcome round others view");
        wind(world, TICK);
        assert_heard(ada, "others");
        /* Bob steps aside, stands, steps out of the light, and walks on. */
        static const char *const hears[] = {"others view", "view", "others view", "view"};
        for (int turn = 0; turn < 4; turn++) {
            fake_move(ada, ".");
            fake_move(bob, turn == 1 ? "." : "e");
            wind(world, TICK);
            assert_heard(ada, hears[turn]);
        }
        world_free(world);
    }
}

TEST(the_waiting_move_of_a_lost_or_replaced_connection_is_not_made)
{
    for (EACH_ROW(turn_clocks)) {
        for (int is_lost = 0; is_lost < 2; is_lost++) {
            struct duel duel = duel_new(CORRIDOR, *row);
            fake_move(duel.ada, "e");
            if (is_lost)
                seat_drop(duel.ada->receiver.seat, false);
            struct fake *back = fake_resume(duel.world, duel.ada->token);
            assert_heard(back, "welcome round map others view");
            assert_heard(duel.ada, is_lost ? "" : "bye:replaced");
            wind(duel.world, TICK);
            assert_heard(back, "");
            time_to_reply(back);
            assert_heard(back, "view");
            assert_field(back, "view", "steps", 0);
            world_free(duel.world);
        }
    }
}

/* Each of these rounds is over after that long, with no help from its one player. */
TEST(no_round_hangs_on_a_player_who_gets_nowhere)
{
    static const struct {
        const char *rules;
        enum {
            IDLE,
            STAYS,
            LOST
        } player;
        moment length;
    } rows[] = {
        {"clock=tick late_join=false", IDLE, 5 * MINUTE},
        {"clock=lockstep late_join=false", IDLE, 5 * MINUTE},
        {"clock=lockstep late_join=false turn_ms=0", IDLE, 5 * MINUTE},
        {"clock=lockstep late_join=false turn_ms=0 round_seconds=9", IDLE, 9 * SECOND},
        {"clock=free late_join=false", STAYS, 5 * MINUTE},
        {"clock=tick late_join=false", STAYS, 5 * MINUTE},
        {"clock=lockstep late_join=false", STAYS, 5 * MINUTE},
        {"clock=tick late_join=false turn_ms=1000 max_steps=7", STAYS, 7 * SECOND},
        {"clock=free late_join=false", LOST, MINUTE},
        {"clock=tick late_join=false", LOST, MINUTE},
        {"clock=lockstep late_join=false turn_ms=0", LOST, MINUTE},
    };
    for (EACH_ROW(rows)) {
        struct duel duel = duel_new(CORRIDOR, row->rules);
        if (row->player == LOST)
            seat_drop(duel.ada->receiver.seat, false);
        for (moment time = 0; time < row->length; time += SECOND) {
            assert_null(strstr(buffer_text(&duel.world->logged), "is over"));
            if (row->player == STAYS)
                fake_move(duel.ada, ".");
            wind(duel.world, SECOND);
        }
        assert_non_null(strstr(buffer_text(&duel.world->logged), "round 1 is over"));
        wind(duel.world, 4 * SECOND);
        inbox_read(&duel.bob->inbox);
        assert_field(duel.bob, "view", "round", 2);
        world_free(duel.world);
    }
}

TEST(lockstep_does_not_spin_when_nobody_moves_or_is_awaited)
{
    struct duel duel = duel_new(CORRIDOR, "clock=lockstep rivals=hidden");
    seat_drop(duel.bob->receiver.seat, false);
    wind(duel.world, 30 * SECOND);
    fake_move(duel.ada, "e");
    assert_heard(duel.ada, "view");
    assert_field(duel.ada, "view", "turn", 31);
    world_free(duel.world);
}

TEST(a_room_with_nobody_connected_comes_to_rest)
{
    static const char *const rules[] = {"clock=tick pause_ms=0", "clock=tick round_seconds=1",
                                        "clock=lockstep pause_ms=0 round_seconds=1"};
    for (EACH_ROW(rules)) {
        struct world *world = world_new(maze_of(CORRIDOR), *row);
        seat_drop(fake_seated(world, "ada")->receiver.seat, false);
        wind(world, MINUTE + SECOND);
        assert_true(timers_next(&world->timers) == NEVER);
        struct fake *bob = fake_seated(world, "bob");
        assert_field(bob, "view", "round", 2);
        world_free(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tick_lasts_turn_ms_however_early_the_moves_are_in),
        cmocka_unit_test(a_turn_without_a_move_brings_no_view_and_costs_no_step),
        cmocka_unit_test(a_late_server_keeps_the_beat_but_never_rushes_turns_to_catch_up),
        cmocka_unit_test(lockstep_ends_a_turn_with_the_last_move_and_gives_the_next_its_full_time),
        cmocka_unit_test(lockstep_waits_three_turns_in_a_row_for_a_player_and_again_once_it_moves),
        cmocka_unit_test(
            a_player_given_up_on_is_awaited_in_later_rounds_once_it_moves_however_late),
        cmocka_unit_test(lockstep_does_not_wait_for_the_disconnected_until_they_move_again),
        cmocka_unit_test(lockstep_does_not_wait_for_who_has_left_finished_or_not_been_let_in),
        cmocka_unit_test(coming_back_does_not_renew_the_patience_of_lockstep),
        cmocka_unit_test(with_turn_ms_0_lockstep_waits_for_ever),
        cmocka_unit_test(others_comes_before_the_view_of_its_turn_and_only_with_news),
        cmocka_unit_test(the_waiting_move_of_a_lost_or_replaced_connection_is_not_made),
        cmocka_unit_test(no_round_hangs_on_a_player_who_gets_nowhere),
        cmocka_unit_test(lockstep_does_not_spin_when_nobody_moves_or_is_awaited),
        cmocka_unit_test(a_room_with_nobody_connected_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
