/* When rounds begin and end, and how often players are told things. */
#include "tests/unit/server/room/fake.h"

#include "server/room/control.h"
#include "server/watch/watcher.h"

#include "engine/maze/generators/generator.h"

/* Nothing comes until the very end of that time, and then just these events. */
#define assert_heard_after(fake, time, words) \
    do {                                      \
        wind((fake)->world, (time)-1);        \
        assert_heard(fake, "");               \
        wind((fake)->world, 1);               \
        assert_heard(fake, words);            \
    } while (0)

TEST(moves_are_paced_at_the_rate_and_rest_earns_no_burst)
{
    struct world *world = world_new(maze_of("@T"), "rate=10");
    struct fake *ada = fake_seated(world, "ada");
    for (int rest = 0; rest < 2; rest++) {
        fake_move(ada, "n");
        assert_heard(ada, "view");
        for (int i = 0; i < 3; i++) {
            fake_move(ada, ".");
            assert_heard_after(ada, 100 * MILLISECOND, "view");
        }
        wind(world, MINUTE);
    }
    world_free(world);
}

TEST(a_late_timer_costs_no_speed_but_only_one_move_is_made_up_for)
{
    struct world *world = world_new(maze_of("@T"), "rate=10");
    struct fake *ada = fake_seated(world, "ada");
    fake_move(ada, "nn");
    timers_run(&world->timers, world->timers.now + 130 * MILLISECOND);
    assert_heard(ada, "view view");
    fake_move(ada, "n");
    assert_heard_after(ada, 70 * MILLISECOND, "view");

    fake_move(ada, "n");
    timers_run(&world->timers, world->timers.now + 5 * SECOND);
    fake_move(ada, "nn");
    assert_heard(ada, "view view");
    assert_heard_after(ada, 100 * MILLISECOND, "view");
    world_free(world);
}

TEST(finish_is_the_reply_to_a_move_that_was_waiting)
{
    struct world *world = world_new(maze_of("@T"), "rate=1 pause_ms=0 rivals=hidden");
    struct fake *ada = fake_seated(world, "ada");
    fake_move(ada, "nn");
    fake_move(fake_seated(world, "bob"), "e");
    assert_heard(ada, "view taken finish:ended result");
    wind(world, MINUTE);
    assert_heard(ada, "round view");
    assert_int_equal(ada->replies, 3);
    world_free(world);
}

TEST(a_race_ends_at_the_first_of_its_limits)
{
    /* The winner arrives after 10 seconds, and the second 5 later. */
    static const struct {
        const char *rules;
        int seconds_left;
    } rows[] = {
        {"", 55},
        {"grace_seconds=20", 15},
        {"round_seconds=30", 15},
        {"round_seconds=100", 55},
        {"round_seconds=100 grace_seconds=0", 85},
    };
    for (EACH_ROW(rows)) {
        struct world *world = world_new(maze_of("@E"), row->rules);
        struct fake *slow = fake_seated(world, "slow");
        wind(world, 10 * SECOND);
        fake_move(fake_seated(world, "first"), "e");
        wind(world, 5 * SECOND);
        fake_move(fake_seated(world, "second"), "e");
        assert_heard_after(slow, row->seconds_left * SECOND, "finish:ended result");
        world_free(world);
    }
}

TEST(a_race_with_a_finisher_does_not_wait_for_the_disconnected)
{
    struct world *world = world_new(maze_of("@E"), "");
    struct fake *ada = fake_seated(world, "ada");
    struct fake *bob = fake_seated(world, "bob");
    fake_move(ada, "e");
    assert_heard(ada, "finish:done");
    seat_drop(bob->receiver.seat, true);
    assert_heard(ada, "result");
    world_free(world);
}

TEST(rounds_follow_a_pause_until_the_last)
{
    struct world *world = world_new(maze_of("@T"), "rounds=2 round_seconds=10");
    struct fake *ada = fake_seated(world, "ada");
    fake_move(ada, "ee");
    assert_heard(ada, "finish:done result error:no_round");
    wind(world, 1);
    assert_heard_after(ada, 3 * SECOND, "round view");
    assert_heard_after(ada, 10 * SECOND, "finish:ended result");
    assert_false(lobby_is_finished(&world->lobby));
    assert_heard_after(ada, 1, "bye:last_round");
    assert_true(lobby_is_finished(&world->lobby));
    assert_heard(fake_join(world, "bob", HOME), "error:forbidden");
    world_free(world);
}

TEST(five_minutes_without_a_step_end_a_round_only_if_a_newcomer_waits)
{
    struct world *world = world_new(maze_of("@T"), "late_join=false");
    struct fake *ada = fake_seated(world, "ada");
    seat_leave(fake_seated(world, "impatient")->receiver.seat);
    wind(world, 20 * MINUTE);
    fake_move(ada, "n");
    struct fake *bob = fake_join(world, "bob", HOME);
    assert_heard(bob, "welcome waiting:round");
    wind(world, 4 * MINUTE);
    fake_move(ada, "n");
    wind(world, 4 * MINUTE);
    fake_move(ada, ".");
    assert_heard(ada, "view view view");
    assert_heard_after(ada, MINUTE, "finish:ended result");
    wind(world, 4 * SECOND);
    assert_heard(bob, "round view others");
    world_free(world);
}

TEST(waiting_comes_at_most_once_a_second_and_only_with_news)
{
    struct world *world = world_new(maze_of("@T"), "min_players=100");
    struct fake *ada = fake_seated(world, "ada");
    moment told_at = world->timers.now;
    for (int i = 0; i < 50; i++) {
        wind(world, 70 * MILLISECOND);
        if (*inbox_read(&ada->inbox)) {
            assert_string_equal(buffer_text(&ada->inbox.summary), "waiting:players");
            assert_in_range(world->timers.now - told_at, 930 * MILLISECOND, 1400 * MILLISECOND);
            told_at = world->timers.now;
        }
        fake_seated(world, NULL);
    }
    wind(world, MINUTE);
    assert_heard(ada, "waiting:players");
    assert_field(ada, "waiting", "players", 51);
    assert_int_equal(timers_next(&world->timers), NEVER);
    world_free(world);
}

TEST(others_come_ten_times_a_second_and_wait_for_one_who_is_behind)
{
    struct world *world = world_new(maze_of("@   T"), "rate=0");
    struct fake *ada = fake_seated(world, "ada");
    struct fake *bob = fake_seated(world, "bob");
    wind(world, 0);
    assert_heard(ada, "others");
    fake_move(bob, "ewe");
    assert_heard_after(ada, 100 * MILLISECOND, "others");
    fake_move(bob, "we");
    wind(world, SECOND);
    assert_heard(ada, "");

    ada->is_behind = true;
    fake_move(bob, "e");
    wind(world, SECOND);
    ada->is_behind = false;
    assert_heard_after(ada, 100 * MILLISECOND, "others");
    assert_int_equal(json_array_size(inbox_field(&ada->inbox, "others", "players")), 0);
    world_free(world);
}

TEST(a_watcher_that_is_behind_misses_announcements_but_not_a_pause)
{
    struct maze_spec spec = maze_spec_default();
    struct world *world = world_with(playlist_of_spec(&spec), "");
    struct fake *eve = fake_new(world, HOME);
    assert_true(watcher_start(world->room, &eve->receiver, NULL, false, &(struct error){0}));
    assert_heard(eve, "watching");
    eve->is_behind = true;
    room_announce(world->room, "soon");
    room_set_paused(world->room, true);
    assert_heard(eve, "notice");
    assert_true(json_is_true(inbox_field(&eve->inbox, "notice", "paused")));
    receiver_stop_watching(&eve->receiver);
    world_free(world);
}

TEST(a_large_maze_is_waited_for_and_may_outlive_its_room)
{
    struct maze_spec spec = maze_spec_default();
    spec.width = spec.height = 131;
    struct world *world = world_with(playlist_of_spec(&spec), "");
    struct fake *ada = fake_join(world, "ada", HOME);
    assert_heard(ada, "welcome waiting:maze");
    assert_false(lobby_is_ready(&world->lobby));
    jobs_collect(world->lobby.jobs);
    assert_heard(ada, "round view");
    world_free(world);

    world_free(world_with(playlist_of_spec(&spec), ""));
}

TEST(a_result_waits_for_par_which_is_worked_out_once_for_each_maze)
{
    struct maze *maze = maze_of("@ T");
    struct world *world = world_with(playlist_of_mazes(&maze, 1), "rate=0 pause_ms=0");
    struct fake *ada = fake_seated(world, "ada");
    fake_move(ada, "ee");
    assert_heard(ada, "view finish:done");
    jobs_collect(world->lobby.jobs);
    assert_heard(ada, "result");
    assert_int_equal(json_integer_value(inbox_field(&ada->inbox, "result", "par")), 2);

    timers_run(&world->timers, world->timers.now + SECOND);
    assert_heard(ada, "round view");
    assert_false(jobs_wait(world->lobby.jobs));
    world_free(world);
}

TEST(work_on_a_maze_that_nobody_holds_is_called_off)
{
    struct maze_spec spec = maze_spec_default();
    spec.width = spec.height = 131;
    spec.generator = &(struct generator){0}; /* crashes if it is ever used */
    world_free(world_with(playlist_of_spec(&spec), ""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_are_paced_at_the_rate_and_rest_earns_no_burst),
        cmocka_unit_test(a_late_timer_costs_no_speed_but_only_one_move_is_made_up_for),
        cmocka_unit_test(finish_is_the_reply_to_a_move_that_was_waiting),
        cmocka_unit_test(a_race_ends_at_the_first_of_its_limits),
        cmocka_unit_test(a_race_with_a_finisher_does_not_wait_for_the_disconnected),
        cmocka_unit_test(rounds_follow_a_pause_until_the_last),
        cmocka_unit_test(five_minutes_without_a_step_end_a_round_only_if_a_newcomer_waits),
        cmocka_unit_test(waiting_comes_at_most_once_a_second_and_only_with_news),
        cmocka_unit_test(others_come_ten_times_a_second_and_wait_for_one_who_is_behind),
        cmocka_unit_test(a_watcher_that_is_behind_misses_announcements_but_not_a_pause),
        cmocka_unit_test(a_large_maze_is_waited_for_and_may_outlive_its_room),
        cmocka_unit_test(a_result_waits_for_par_which_is_worked_out_once_for_each_maze),
        cmocka_unit_test(work_on_a_maze_that_nobody_holds_is_called_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
