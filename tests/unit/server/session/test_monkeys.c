/* Clients that do anything at any time, under the sanitizers and the server's own assertions. */
#include "tests/unit/server/session/client.h"

struct monkey {
    struct client *client;
    bool types; /* in text mode, where only the sanitizers judge */
    int sent, answered;
    int round; /* the one that it is playing, or 0 */
};

static void check_event(struct monkey *monkey, const json_t *event)
{
    const char *type = json_string_value(json_object_get(event, "type"));
    int round = (int)json_integer_value(json_object_get(event, "round"));
    if (json_object_get(event, "id") && !json_is_true(json_object_get(event, "more")))
        assert_int_equal(json_integer_value(json_object_get(event, "id")), ++monkey->answered);

    if (strcmp(type, "round") == 0 || strcmp(type, "result") == 0)
        assert_int_equal(monkey->round, 0);
    if (strcmp(type, "view") == 0)
        assert_int_equal(monkey->round, round);
    if (strcmp(type, "others") == 0)
        assert_int_not_equal(monkey->round, 0);
    if (strcmp(type, "round") == 0)
        monkey->round = round;
    if (strcmp(type, "finish") == 0 || strcmp(type, "welcome") == 0)
        monkey->round = 0;
}

static void check_inbox(struct monkey *monkey)
{
    struct inbox *inbox = &monkey->client->inbox;
    if (monkey->types)
        buffer_clear(&inbox->unread);
    inbox_read(inbox);
    for (size_t i = 0; i < json_array_size(inbox->events); i++)
        check_event(monkey, json_array_get(inbox->events, i));
}

static void ask(struct monkey *monkey, uint64_t *dice)
{
    static const char *const requests[][2] = {
        {"'join','name':'a'", "join a"},
        {"'join','name':'b'", "join b"},
        {"'join','name':'c'", "join c"},
        {"'join'", "join"},
        {"'move','dir':'e'", "3e"},
        {"'move','dir':'e'", "e"},
        {"'move','dir':'e'", "\x1b[C"},
        {"'move','dir':'w'", "w"},
        {"'move','dir':'s'", "s"},
        {"'move','dir':'stay'", "keys"},
        {"'move','dir':'n','round':2", "q"},
        {"'map'", "map"},
        {"'who'", "who"},
        {"'say','text':'hi'", "/look"},
        {"'leave'", "leave"},
    };
    const char *const *request = PICK(dice, requests);
    if (monkey->types)
        client_send(monkey->client, "%s\n", request[1]);
    else
        client_send(monkey->client, "{'type':%s,'id':%d}\n", request[0], ++monkey->sent);
}

static void act(struct world *world, struct monkey *monkey, uint64_t *dice)
{
    int choice = roll(dice, 100);
    if (monkey->client && (choice < 2 || session_is_over(monkey->client->session))) {
        client_free(monkey->client);
        monkey->client = NULL;
    }
    if (!monkey->client)
        *monkey = (struct monkey){client_new(world), .types = roll(dice, 4) == 0};
    else if (choice < 4)
        session_end_input(monkey->client->session);
    else if (choice < 10)
        monkey->client->is_stalled = choice < 6;
    else if (choice < 30)
        wind(world, roll(dice, 300) * MILLISECOND);
    else if (session_wanted_bytes(monkey->client->session) > 100)
        ask(monkey, dice);
    client_work(monkey->client);
    check_inbox(monkey);
}

TEST(every_request_gets_one_reply_in_order_and_events_keep_to_their_round)
{
    static const char *const rules[] = {
        "rate=0 pause_ms=0 resume_seconds=0",
        "rate=10 pause_ms=300 resume_seconds=1 min_players=3 max_players=4 fog=none",
        "mode=race grace_seconds=1 max_steps=9 pause_ms=100 late_join=false round_seconds=5",
        "clock=tick turn_ms=100 pause_ms=100 resume_seconds=2 fog=3",
        "clock=lockstep turn_ms=200 pause_ms=0 mode=race max_steps=6 resume_seconds=1",
    };
    uint64_t dice = 1;
    for (EACH_ROW(rules)) {
        struct world *world = world_new(maze_of("@ TE| # T"), *row);
        struct monkey monkeys[6] = {0};
        for (int i = 0; i < 4000; i++)
            act(world, &PICK(&dice, monkeys), &dice);
        assert_non_null(strstr(buffer_text(&world->logged), "round 5 is over"));

        for (struct monkey *monkey = monkeys; monkey < monkeys + COUNT_OF(monkeys); monkey++) {
            monkey->client->is_stalled = false;
            client_work(monkey->client);
            wind(world, 10 * SECOND);
            check_inbox(monkey);
            if (!inbox_field(&monkey->client->inbox, "bye", "reason"))
                assert_int_equal(monkey->answered, monkey->sent);
        }
        world_free(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_request_gets_one_reply_in_order_and_events_keep_to_their_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
