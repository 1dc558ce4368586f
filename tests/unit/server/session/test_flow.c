/* How much a session takes in and lets pile up, and in what order it answers. */
#include "tests/unit/server/session/client.h"

#define STAY_LINE "{'type':'move','dir':'stay'}\n"

static size_t unsent(struct client *client)
{
    return session_output(client->session)->length;
}

static const char *catch_up(struct client *client)
{
    client->is_stalled = false;
    client_work(client);
    return inbox_read(&client->inbox);
}

static void assert_ends_with(const char *text, const char *end)
{
    assert_true(strlen(text) >= strlen(end));
    assert_string_equal(text + strlen(text) - strlen(end), end);
}

/* Sends the line until the session wants no more. Returns how often. */
static size_t stuff(struct client *client, const char *line)
{
    size_t count = 0;
    for (; session_wanted_bytes(client->session) >= strlen(line); count++) {
        assert_in_range(count, 0, 100000);
        client_send(client, "%s", line);
    }
    return count;
}

/* Its map takes nine parts. The treasure is east of the start. */
static struct maze *large_maze(void)
{
    struct maze *maze = open_maze(512, 512);
    maze_set_tile(maze, point_step(maze->start, EAST), TILE_TREASURE);
    maze->treasures = 1;
    return maze;
}

TEST(reading_pauses_at_16_kib_unanswered_and_no_move_is_dropped)
{
    struct world *world = world_new(maze_of("@T"), "rate=10");
    struct client *ada = client_seated(world, "ada");
    size_t count = stuff(ada, STAY_LINE);
    /* One has been answered, and one is waiting for its time. */
    assert_int_equal(count, 2 + 16 * 1024 / strlen(STAY_LINE));
    wind(world, (moment)(count - 1) * 100 * MILLISECOND);
    inbox_read(&ada->inbox);
    assert_int_equal(json_array_size(ada->inbox.events), count);
    assert_field(ada, "view", "turn", count);
    assert_int_equal(session_wanted_bytes(ada->session), 16 * 1024);
    world_free(world);
}

TEST(a_client_whose_own_replies_pile_up_is_paused_and_not_dropped)
{
    struct world *world = world_new(maze_of("@T"), "rate=0 fog=8");
    struct client *ada = client_seated(world, "ada");
    ada->is_stalled = true;
    size_t count = stuff(ada, STAY_LINE STAY_LINE STAY_LINE STAY_LINE);
    assert_in_range(unsent(ada), 1, 128 * 1024);
    catch_up(ada);
    assert_field(ada, "view", "turn", 4 * count);
    assert_false(session_is_over(ada->session));
    world_free(world);
}

TEST(a_client_256_kib_behind_on_pushed_events_is_dropped_and_may_resume)
{
    /* With a map on its way, what waits behind the map counts too. */
    static const char *const requests[] = {"\n", "{'type':'map'}\n"};
    for (EACH_ROW(requests)) {
        struct world *world = world_new(large_maze(), "fog=none rivals=hidden");
        struct client *bob = client_seated(world, "bob");
        struct client *ada = client_seated(world, "ada");
        ada->is_stalled = true;
        client_send(ada, "%s", *row);
        for (int i = 0; i < 2000 && !session_is_over(ada->session); i++) {
            client_send(bob, "{'type':'say','text':'%0200d'}\n", i);
            wind(world, SECOND);
            assert_heard(bob, "ok chat");
        }
        assert_in_range(unsent(ada), 256 * 1024, 257 * 1024);
        assert_ends_with(catch_up(ada), "chat error:too_slow bye:too_slow");
        assert_non_null(inbox_field(&client_seated(world, "ada")->inbox, "welcome", "resumed"));
        world_free(world);
    }
}

TEST(a_large_map_is_made_as_it_is_read_and_nothing_comes_between_its_parts)
{
    struct world *world = world_new(large_maze(), "fog=none");
    struct client *bob = client_seated(world, "bob");
    struct client *ada = client_seated(world, "ada");
    ada->is_stalled = true;
    client_send(ada, "{'type':'map','id':1,'height':200}\n{'type':'ping','id':2}\n");
    client_send(bob, "{'type':'say','text':'hello'}\n");
    assert_in_range(unsent(ada), 1, 64 * 1024);
    assert_string_equal(catch_up(ada), "map#1+ map#1+ map#1+ map#1 chat pong#2");

    size_t rows = 0;
    for (size_t i = 0; i < 4; i++) {
        const json_t *part = json_array_get(ada->inbox.events, i);
        assert_in_range(json_dumpb(part, NULL, 0, JSON_COMPACT), 1, 32 * 1024 - 1);
        assert_int_equal(json_integer_value(json_object_get(part, "y")), rows);
        rows += json_array_size(json_object_get(part, "rows"));
    }
    assert_int_equal(rows, 200);
    world_free(world);
}

TEST(the_next_round_cuts_a_map_short_with_an_empty_last_part)
{
    struct world *world = world_new(large_maze(), "rivals=hidden fog=none");
    struct client *bob = client_seated(world, "bob");
    struct client *ada = client_seated(world, "ada");
    ada->is_stalled = true;
    client_send(ada, "{'type':'map','id':1}\n{'type':'ping','id':2}\n");
    client_send(bob, "{'type':'move','dir':'e'}\n");
    wind(world, MINUTE);
    assert_string_equal(catch_up(ada), "map#1+ map#1+ map#1 taken finish:ended result round "
                                       "map+ map+ map+ map+ map+ map+ map+ map+ map view pong#2");
    assert_int_equal(json_array_size(json_object_get(json_array_get(ada->inbox.events, 2), "rows")),
                     0);
    world_free(world);
}

TEST(moves_behind_a_finish_do_not_land_in_the_next_round)
{
    struct world *world = world_new(maze_of("@T"), "rate=1 pause_ms=0");
    struct client *ada = client_seated(world, "ada");
    client_send(ada, STAY_LINE "{'type':'move','dir':'e','id':1}\n"
                               "{'type':'move','dir':'e','id':2}\n");
    timers_run(&world->timers, world->timers.now + SECOND);
    timers_run(&world->timers, world->timers.now + SECOND);
    client_send(ada, "{'type':'move','dir':'n','id':3}\n");
    assert_heard(ada, "view finish:done#1 result round view error:no_round#2 view#3");
    world_free(world);
}

TEST(one_turn_of_work_leaves_the_rest_of_a_flood_for_later)
{
    struct world *world = world_new(maze_of("@T"), "");
    struct client *ada = client_new(world);
    for (int i = 0; i < 1000; i++)
        session_receive(ada->session, "{}\n", 3);
    session_work(ada->session);
    assert_true(session_has_work(ada->session));
    catch_up(ada);
    assert_int_equal(json_array_size(ada->inbox.events), 1000);
    world_free(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_pauses_at_16_kib_unanswered_and_no_move_is_dropped),
        cmocka_unit_test(a_client_whose_own_replies_pile_up_is_paused_and_not_dropped),
        cmocka_unit_test(a_client_256_kib_behind_on_pushed_events_is_dropped_and_may_resume),
        cmocka_unit_test(a_large_map_is_made_as_it_is_read_and_nothing_comes_between_its_parts),
        cmocka_unit_test(the_next_round_cuts_a_map_short_with_an_empty_last_part),
        cmocka_unit_test(moves_behind_a_finish_do_not_land_in_the_next_round),
        cmocka_unit_test(one_turn_of_work_leaves_the_rest_of_a_flood_for_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
