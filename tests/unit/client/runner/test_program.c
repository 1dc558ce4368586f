/* Programs as players, with no server and no connection. */
#include "base/memory.h"
#include "client/runner/program.h"
#include "tests/unit/harness.h"

#include <event2/event.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

struct play_app {
    struct program *program;
    struct buffer requests, why;
};

static void on_request(void *context, const char *line, size_t length)
{
    struct play_app *player = context;
    buffer_add(&player->requests, line, length);
}

static void on_notice(void *context, const char *sentence)
{
    (void)context;
    (void)sentence;
}

static void on_end(void *context, const char *why)
{
    struct play_app *player = context;
    buffer_add_text(&player->why, why ? why : "all is well");
}

static void start(struct play_app *player, struct event_base *base, char *script)
{
    static const struct program_calls calls = {on_request, on_notice, on_end};
    char *const command[] = {"sh", "-c", script, NULL};
    struct program_plan plan = {.launch.command = command, .dialect = dialect_find("json")};
    *player = (struct play_app){program_start(base, &plan, &calls, player, &(struct error){0})};
    assert_non_null(player->program);
}

static void tell(struct play_app *player, const char *line)
{
    struct message message;
    assert_true(message_parse(line, strlen(line), &message));
    program_tell(player->program, &message);
    message_release(&message);
}

static void expect_end(struct play_app *player, struct event_base *base, const char *words)
{
    while (player->why.length == 0)
        assert_int_equal(event_base_loop(base, EVLOOP_ONCE), 0);
    assert_non_null(strstr(buffer_text(&player->why), words));
}

static void release(struct play_app *player)
{
    program_free(player->program);
    buffer_clear(&player->requests);
    buffer_clear(&player->why);
}

static void many_programs_on_one_loop_each_get_their_own_end(void **state)
{
    (void)state;
    struct event_base *base = event_base_new();
    struct play_app players[20];
    char text[100];
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        snprintf(text, sizeof text, "read -r line; echo \"$line\"; exit %zu", i + 1);
        start(&players[i], base, text);
        tell(&players[i], "{\"type\":\"ping\"}");
    }
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        snprintf(text, sizeof text, "status %zu.", i + 1);
        expect_end(&players[i], base, text);
        assert_string_equal(buffer_text(&players[i].requests), "{\"type\":\"ping\"}");
        release(&players[i]);
    }
    event_base_free(base);
}

static void only_the_last_of_its_standard_error_is_kept(void **state)
{
    (void)state;
    struct event_base *base = event_base_new();
    struct play_app player;
    start(&player, base, "seq 100000 >&2; exit 1");
    expect_end(&player, base, "status 1");
    const char *last = program_last_errors(player.program);
    assert_in_range(strlen(last), 1000, 4096);
    assert_string_equal(last + strlen(last) - strlen("99999\n100000\n"), "99999\n100000\n");
    release(&player);
    event_base_free(base);
}

static void a_program_that_reads_nothing_is_not_buffered_for_without_end(void **state)
{
    (void)state;
    struct event_base *base = event_base_new();
    struct play_app player;
    start(&player, base, "exec sleep 600");
    struct message large = {EVENT_COUNT, .line = allocate(1 << 20), .length = 1 << 20};
    for (int i = 0; i < 40; i++)
        program_tell(player.program, &large);
    expect_end(&player, base, "unread");
    free((char *)large.line);
    release(&player);
    event_base_free(base);
}

int main(void)
{
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_programs_on_one_loop_each_get_their_own_end),
        cmocka_unit_test(only_the_last_of_its_standard_error_is_kept),
        cmocka_unit_test(a_program_that_reads_nothing_is_not_buffered_for_without_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
