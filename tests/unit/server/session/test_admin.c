#include "tests/unit/server/session/client.h"

#include "server/session/admin/admin.h"

#define MOVE "{'type':'move','dir':'e'}\n"

static const char *const clocks[] = {"clock=free rate=0", "clock=free rate=2", "clock=tick",
                                     "clock=lockstep", "clock=lockstep turn_ms=0"};

static struct client *host_new(struct world *world)
{
    struct client *host = client_new(world);
    host->service.admin_token = "sesame";
    return host;
}

static void order(struct client *host, const char *operation)
{
    client_send(host, "{'type':'admin','token':'sesame','op':'%s'}\n", operation);
    assert_heard(host, "admin");
    wind(CONTAINER_OF(host->service.lobby, struct world, lobby), 0);
}

static struct world *world_on(const char *clock, const char *rules)
{
    char words[128];
    snprintf(words, sizeof words, "%s %s", clock, rules);
    return world_new(maze_of("@      T"), words);
}

static void assert_forbidden(struct world *world, struct client *client, const char *operation,
                             const char *token)
{
    client_send(client, "{'type':'admin','op':'%s','room':'main','name':'ada','text':'hi'%s}\n",
                operation, token);
    assert_heard(client, "");
    wind(world, SECOND);
    assert_heard(client, "error:forbidden");
}

TEST(every_operation_is_forbidden_without_the_token)
{
    static const char *const tokens[] = {"",
                                         ",'token':null",
                                         ",'token':''",
                                         ",'token':'sesam'",
                                         ",'token':'sesame!'",
                                         ",'token':'SESAME'"};
    struct world *world = world_on("", "");
    struct client *ada = client_seated(world, "ada");
    struct client *host = host_new(world);
    struct client *tokenless = client_new(world);
    order(host, "status"); /* having been right once opens nothing */
    size_t count = 0;
    for (const char *operation; (operation = admin_operation_at(count)); count++) {
        for (EACH_ROW(tokens)) {
            assert_forbidden(world, host, operation, *row);
            assert_forbidden(world, tokenless, operation, *row);
        }
    }
    assert_forbidden(world, host, "nonsense", "");
    assert_in_range(count, 18, 100);
    assert_heard(ada, "");
    assert_null(strstr(buffer_text(&world->logged), "sesam"));
    world_free(world);
}

TEST(a_pause_holds_moves_and_a_step_plays_one)
{
    for (EACH_ROW(clocks)) {
        struct world *world = world_on(*row, "");
        struct client *ada = client_seated(world, "ada");
        struct client *host = host_new(world);
        order(host, "pause");
        client_send(ada, MOVE MOVE MOVE);
        wind(world, 10 * MINUTE);
        assert_heard(ada, "notice");

        order(host, "step");
        wind(world, MINUTE);
        assert_heard(ada, "view");
        assert_field(ada, "view", "turn", 1);

        order(host, "resume");
        wind(world, SECOND);
        assert_heard(ada, "notice view view");
        assert_field(ada, "view", "x", 3);
        world_free(world);
    }
}

TEST(a_pause_holds_a_move_that_was_waiting_for_its_time)
{
    static const char *const paced[] = {"rate=2", "clock=tick turn_ms=500"};
    for (EACH_ROW(paced)) {
        struct world *world = world_on(*row, "");
        struct client *ada = client_seated(world, "ada");
        struct client *host = host_new(world);
        client_send(ada, MOVE MOVE MOVE);
        wind(world, 600 * MILLISECOND);
        inbox_read(&ada->inbox);
        order(host, "pause");
        wind(world, MINUTE);
        assert_heard(ada, "notice");
        order(host, "step");
        assert_heard(ada, "view");
        world_free(world);
    }
}

TEST(a_pause_holds_the_time_limit_of_a_round)
{
    for (EACH_ROW(clocks)) {
        struct world *world = world_on(*row, "round_seconds=10");
        struct client *ada = client_seated(world, "ada");
        struct client *host = host_new(world);
        wind(world, 4 * SECOND);
        order(host, "pause");
        wind(world, MINUTE);
        order(host, "pause");
        order(host, "resume");
        order(host, "resume");
        wind(world, 6 * SECOND - 1);
        assert_heard(ada, "notice notice");
        wind(world, 1);
        assert_heard(ada, "finish:ended result");
        world_free(world);
    }
}

TEST(a_round_that_begins_in_a_pause_says_so_and_has_all_its_time)
{
    for (EACH_ROW(clocks)) {
        struct world *world = world_on(*row, "round_seconds=10");
        struct client *host = host_new(world);
        order(host, "pause");
        wind(world, MINUTE);
        struct client *ada = client_seated(world, "ada");
        assert_non_null(inbox_field(&ada->inbox, "notice", "text"));
        wind(world, MINUTE);
        order(host, "resume");
        wind(world, 10 * SECOND - 1);
        assert_heard(ada, "notice");
        wind(world, 1);
        assert_heard(ada, "finish:ended result");
        world_free(world);
    }
}

TEST(a_restart_answers_a_held_move_and_skips_the_wait_between_rounds)
{
    for (EACH_ROW(clocks)) {
        struct world *world = world_on(*row, "");
        struct client *ada = client_seated(world, "ada");
        struct client *host = host_new(world);
        order(host, "pause");
        client_send(ada, "{'type':'move','dir':'e','id':1}\n");
        order(host, "restart");
        wind(world, MILLISECOND);
        assert_heard(ada, "notice finish:ended#1 result round view notice");
        world_free(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operation_is_forbidden_without_the_token),
        cmocka_unit_test(a_pause_holds_moves_and_a_step_plays_one),
        cmocka_unit_test(a_pause_holds_a_move_that_was_waiting_for_its_time),
        cmocka_unit_test(a_pause_holds_the_time_limit_of_a_round),
        cmocka_unit_test(a_round_that_begins_in_a_pause_says_so_and_has_all_its_time),
        cmocka_unit_test(a_restart_answers_a_held_move_and_skips_the_wait_between_rounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
