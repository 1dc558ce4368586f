#include "tests/unit/server/session/client.h"

#define JOIN "{'type':'join'}\n"
#define MOVE "{'type':'move','dir':'n'}\n"

/* Whether the client is still there after that much more silence. */
static bool survives(struct world *world, struct client *client, moment time, bool is_crowded)
{
    wind(world, time);
    inbox_read(&client->inbox);
    session_check_silence(client->session, is_crowded);
    client_work(client);
    assert_heard(client, session_is_over(client->session) ? "error:timeout bye:timeout" : "");
    return !session_is_over(client->session);
}

TEST(silence_is_limited_before_joining_and_with_a_view_unanswered)
{
    static const struct {
        const char *rules, *sent;
        moment limit;
        bool is_crowded;
    } rows[] = {
        {"", "{'type':'ping'}\n", 15 * MINUTE},
        {"", "{'type':'ping'}\n", 15 * SECOND, true},
        {"", "{'type':", 14 * MINUTE + 50 * SECOND},
        {"", JOIN "{'type':'leave'}\n", 15 * MINUTE},
        {"", JOIN, 30 * MINUTE, true},
        {"", JOIN MOVE, 30 * MINUTE},
        {"clock=tick turn_ms=60000", JOIN MOVE, 31 * MINUTE},
    };
    for (EACH_ROW(rows)) {
        struct world *world = world_new(maze_of("@T"), row->rules);
        struct client *client = client_new(world);
        wind(world, 10 * SECOND);
        client_send(client, "%s", row->sent);
        assert_true(survives(world, client, row->limit - 1, row->is_crowded));
        assert_false(survives(world, client, 1, row->is_crowded));
        world_free(world);
    }
}

TEST(waiting_never_times_out)
{
    static const struct {
        const char *rules, *sent;
    } rows[] = {
        {"min_players=3", JOIN},
        {"clock=lockstep turn_ms=0", JOIN MOVE},
        {"min_players=2 round_seconds=1 pause_ms=3600000", JOIN},
    };
    for (EACH_ROW(rows)) {
        struct world *world = world_new(maze_of("@T"), row->rules);
        client_seated(world, "bob");
        struct client *client = client_new(world);
        client_send(client, "%s", row->sent);
        for (int i = 0; i < 4; i++)
            assert_true(survives(world, client, 20 * MINUTE, true));
        world_free(world);
    }
}

TEST(silence_adds_up_over_rounds_but_not_over_the_pauses_between_them)
{
    struct world *world = world_new(maze_of("@T"), "round_seconds=1200 pause_ms=3600000");
    struct client *ada = client_seated(world, "ada");
    assert_true(survives(world, ada, 79 * MINUTE, false));
    assert_true(survives(world, ada, 11 * MINUTE, false));
    assert_false(survives(world, ada, SECOND, false));
    world_free(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(silence_is_limited_before_joining_and_with_a_view_unanswered),
        cmocka_unit_test(waiting_never_times_out),
        cmocka_unit_test(silence_adds_up_over_rounds_but_not_over_the_pauses_between_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
