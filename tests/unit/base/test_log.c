#include "tests/unit/harness.h"

#include "base/buffer.h"
#include "base/log.h"
#include "base/memory.h"

struct world {
    struct timers timers;
    struct log log;
    struct buffer logged;
    bool log_is_stuck;
};

static bool write_line(void *context, const char *line)
{
    struct world *world = context;
    if (!world->log_is_stuck)
        buffer_printf(&world->logged, "%s\n", line);
    return !world->log_is_stuck;
}

static struct world *world_new(void)
{
    struct world *world = allocate(sizeof *world);
    world->timers.now = 60 * MINUTE; /* 0 means long ago */
    world->log = (struct log){.timers = &world->timers, .write = write_line, .context = world};
    return world;
}

static void world_free(struct world *world)
{
    log_flush(&world->log);
    assert_int_equal(world->timers.count, 0);
    timers_release(&world->timers);
    buffer_clear(&world->logged);
    free(world);
}

static void wind(struct world *world, moment time)
{
    for (moment end = world->timers.now + time; world->timers.now < end;)
        timers_run(&world->timers, world->timers.now + SECOND);
}

/* Logs that many lines, and returns how many were written. */
static int flood(struct world *world, int count)
{
    for (int i = 0; i < count; i++)
        log_line(&world->log, "x");
    int written = (int)world->logged.length / 2;
    buffer_clear(&world->logged);
    return written;
}

TEST(a_flood_is_cut_to_a_burst_and_five_lines_a_second_and_is_counted)
{
    struct world *world = world_new();
    assert_int_equal(flood(world, 1000), 300);
    wind(world, SECOND);
    assert_int_equal(flood(world, 100), 5);
    wind(world, 10 * MINUTE);
    assert_string_equal(buffer_text(&world->logged),
                        "795 lines came too fast, and were left out\n");
    buffer_clear(&world->logged);
    assert_int_equal(flood(world, 1000), 300);
    world_free(world);
}

TEST(lines_lost_to_a_stuck_terminal_are_reported_however_long_it_was_stuck)
{
    struct world *world = world_new();
    world->log_is_stuck = true;
    assert_int_equal(flood(world, 3), 0);
    wind(world, MINUTE);
    world->log_is_stuck = false;
    wind(world, MINUTE);
    assert_string_equal(buffer_text(&world->logged), "3 lines came too fast, and were left out\n");
    world_free(world);
}

TEST(a_line_cannot_steer_the_terminal)
{
    struct world *world = world_new();
    log_line(&world->log, "%s", "a\x1b[2J\nb");
    assert_string_equal(buffer_text(&world->logged), "a?[2J?b\n");
    world_free(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flood_is_cut_to_a_burst_and_five_lines_a_second_and_is_counted),
        cmocka_unit_test(lines_lost_to_a_stuck_terminal_are_reported_however_long_it_was_stuck),
        cmocka_unit_test(a_line_cannot_steer_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
