/* These need the mazed of the same build. */
#include "tests/unit/harness.h"

#include "client/lib/private_server.h"
#include "client/lib/remote.h"
#include "protocol/rule_flags.h"
#include "protocol/rules.h"

#include <event2/event.h>
#include <libgen.h>
#include <signal.h>

struct online_app {
    struct event_base *base;
    int fog, width;
};

static void on_message(void *context, const struct message *message)
{
    struct online_app *online = context;
    if (message->type == EVENT_WELCOME)
        online->fog = field_int(json_object_get(message->json, "rules"), "fog");
    if (message->type == EVENT_ROUND) {
        online->width = field_int(message->json, "width");
        event_base_loopbreak(online->base);
    }
}

static void on_state(void *context, enum remote_state state, const char *why)
{
    (void)context;
    if (state != REMOTE_ONLINE)
        fail_msg("%s", why);
}

TEST(it_serves_the_maze_by_the_rules_and_is_gone_when_stopped)
{
    struct rules rules = {0};
    struct command_line line = {.name = "test", .table = rule_flags(&rules)};
    assert_int_equal(flags_parse(&line, 2, (char *[]){"test", "--fog=3", NULL}), FLAGS_GO_ON);
    struct private_server server = {0};
    struct private_plan plan = {"gen:prim:13x9", &rules};
    assert_int_equal(private_server_start(&server, &plan), 0);

    static const struct remote_calls calls = {on_message, on_state};
    struct online_app online = {event_base_new()};
    struct remote *remote =
        remote_open(online.base, server.address, &calls, &online, &(struct error){0});
    assert_non_null(remote);
    remote_join(remote, &(struct identity){0});
    event_base_dispatch(online.base);
    assert_int_equal(online.fog, 3);
    assert_int_equal(online.width, 13);
    remote_free(remote);
    event_base_free(online.base);

    pid_t process = server.process;
    private_server_stop(&server);
    assert_int_equal(kill(process, 0), -1);
}

TEST(a_server_that_will_not_start_gives_its_exit_status)
{
    struct private_server server = {0};
    struct private_plan no_maze = {"--help"};
    struct private_plan no_flag = {.more = (const char *[]){"--no-such-flag", NULL}};
    assert_int_equal(private_server_start(&server, &no_maze), EXIT_FAILURE);
    assert_int_equal(private_server_start(&server, &no_flag), EXIT_USAGE);
    assert_int_equal(server.process, 0);
}

int main(int argc, char **argv)
{
    (void)argc;
    char programs[4096];
    snprintf(programs, sizeof programs, "%s/../../bin", dirname(argv[0]));
    setenv("PATH", programs, true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_serves_the_maze_by_the_rules_and_is_gone_when_stopped),
        cmocka_unit_test(a_server_that_will_not_start_gives_its_exit_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
