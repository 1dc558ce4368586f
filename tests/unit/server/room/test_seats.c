/* Losing a seat, taking it back, and talking from it. */
#include "tests/unit/server/room/fake.h"

#define BACK_IN_PLAY "welcome round map view"

TEST(a_token_is_good_for_resume_seconds_and_a_name_for_the_round)
{
    static const struct {
        const char *rules;
        moment away;
        bool is_kept;
    } rows[] = {
        {"rate=0", MINUTE - 1, true},
        {"rate=0", MINUTE, false},
        {"rate=0 resume_seconds=600", 9 * MINUTE, true},
        {"rate=0 resume_seconds=0", 0, false},
    };
    for (EACH_ROW(rows)) {
        struct world *world = world_new(maze_of("@T  T"), row->rules);
        fake_seated(world, "bob");
        struct fake *ada = fake_seated(world, "ada");
        fake_move(ada, "ee");
        seat_drop(ada->receiver.seat, true);
        wind(world, row->away);
        struct fake *back = fake_resume(world, ada->token);
        if (!row->is_kept) {
            assert_heard(back, "error:bad_token");
            back = fake_join(world, "ada", HOME);
        }
        assert_heard(back, BACK_IN_PLAY);
        assert_field(back, "view", "x", 2);
        assert_field(back, "view", "score", 1);
        world_free(world);
    }
}

TEST(a_name_is_taken_back_only_from_its_address_and_only_when_unused)
{
    static const struct {
        enum {
            CONNECTED,
            HUNG_UP,
            DROPPED
        } owner;
        const char *address, *newcomer_hears, *owner_hears;
    } rows[] = {
        {CONNECTED, HOME, "error:name_taken", ""},    {HUNG_UP, HOME, BACK_IN_PLAY, "bye:replaced"},
        {HUNG_UP, ELSEWHERE, "error:name_taken", ""}, {DROPPED, HOME, BACK_IN_PLAY, ""},
        {DROPPED, ELSEWHERE, "error:name_taken", ""},
    };
    for (EACH_ROW(rows)) {
        struct world *world = world_new(maze_of("@T"), "max_players=1");
        struct fake *ada = fake_seated(world, "ada");
        ada->receiver.has_hung_up = row->owner == HUNG_UP;
        if (row->owner == DROPPED)
            seat_drop(ada->receiver.seat, true);
        assert_heard(fake_join(world, "bob", HOME), "error:room_full");
        assert_heard(fake_join(world, "ADA", row->address), row->newcomer_hears);
        assert_heard(ada, row->owner_hears);
        world_free(world);
    }
}

TEST(taking_a_seat_over_discards_its_waiting_move_but_not_its_pace)
{
    struct world *world = world_new(maze_of("@T"), "rate=1");
    struct fake *ada = fake_seated(world, "ada");
    fake_move(ada, "ne");
    struct fake *back = fake_resume(world, ada->token);
    assert_heard(ada, "view bye:replaced");
    fake_move(back, "n");
    assert_heard(back, BACK_IN_PLAY);
    wind(world, MINUTE);
    assert_heard(back, "view");
    assert_field(back, "view", "steps", 2);
    world_free(world);
}

TEST(coming_back_brings_the_finish_and_result_that_may_have_been_missed)
{
    static const struct {
        bool drops_first, has_read_all;
        moment away;
        const char *hears;
    } rows[] = {
        {true, true, SECOND, "welcome finish:ended result waiting:pause"},
        {true, true, 10 * SECOND, "welcome finish:ended result round view"},
        {false, true, SECOND, "welcome waiting:pause"},
        {false, false, SECOND, "welcome finish:ended result waiting:pause"},
    };
    for (EACH_ROW(rows)) {
        struct world *world = world_new(maze_of("@T"), "");
        struct fake *ada = fake_seated(world, "ada");
        if (row->drops_first)
            seat_drop(ada->receiver.seat, row->has_read_all);
        fake_move(fake_seated(world, "bob"), "e");
        if (!row->drops_first)
            seat_drop(ada->receiver.seat, row->has_read_all);
        wind(world, row->away);
        assert_heard(fake_resume(world, ada->token), row->hears);
        world_free(world);
    }
}

TEST(a_finisher_who_leaves_comes_back_finished)
{
    struct world *world = world_new(maze_of("@E"), "");
    fake_seated(world, "bob");
    struct fake *ada = fake_seated(world, "ada");
    fake_move(ada, "e");
    seat_leave(ada->receiver.seat);
    ada = fake_join(world, "ada", HOME);
    fake_move(ada, "w");
    assert_heard(ada, BACK_IN_PLAY " finish:done error:no_round");
    world_free(world);
}

TEST(joining_and_hanging_up_over_and_over_does_not_fill_a_large_room)
{
    struct world *world = world_new(maze_of("@T"), "max_players=1100");
    for (int i = 0; i < 1200; i++)
        seat_drop(fake_seated(world, NULL)->receiver.seat, true);
    assert_heard(fake_join(world, "ada", ELSEWHERE), "welcome round view");
    world_free(world);
}

TEST(a_player_may_say_two_lines_in_any_second)
{
    static const struct {
        moment after;
        const char *hears;
    } rows[] = {
        {0, "ok chat"},
        {600 * MILLISECOND, "ok chat"},
        {400 * MILLISECOND - 1, "error:rate_limited"},
        {1, "ok chat"},
        {0, "error:rate_limited"},
        {600 * MILLISECOND, "ok chat"},
    };
    struct world *world = world_new(maze_of("@T"), "");
    struct fake *ada = fake_seated(world, "ada");
    for (EACH_ROW(rows)) {
        wind(world, row->after);
        fake_say(ada, "hello");
        assert_heard(ada, row->hears);
    }
    world_free(world);
}

TEST(a_room_carries_twenty_lines_a_second)
{
    struct world *world = world_new(maze_of("@T"), "rivals=hidden");
    for (int i = 0; i < 20; i++) {
        struct fake *talker = fake_seated(world, NULL);
        fake_say(talker, "hello");
        assert_heard(talker, "ok chat");
    }
    struct fake *ada = fake_seated(world, "ada");
    wind(world, SECOND - 1);
    fake_say(ada, "hello");
    fake_say(ada, "hello");
    wind(world, 1);
    fake_say(ada, "hello");
    assert_heard(ada, "error:rate_limited error:rate_limited ok chat");
    world_free(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_token_is_good_for_resume_seconds_and_a_name_for_the_round),
        cmocka_unit_test(a_name_is_taken_back_only_from_its_address_and_only_when_unused),
        cmocka_unit_test(taking_a_seat_over_discards_its_waiting_move_but_not_its_pace),
        cmocka_unit_test(coming_back_brings_the_finish_and_result_that_may_have_been_missed),
        cmocka_unit_test(a_finisher_who_leaves_comes_back_finished),
        cmocka_unit_test(joining_and_hanging_up_over_and_over_does_not_fill_a_large_room),
        cmocka_unit_test(a_player_may_say_two_lines_in_any_second),
        cmocka_unit_test(a_room_carries_twenty_lines_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
