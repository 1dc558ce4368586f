#include "tests/unit/harness.h"

#include "base/memory.h"
#include "base/timers.h"

struct alarm {
    struct timer timer;
    moment due; /* 0 unless it should be set */
    moment *latest;
};

static void ring(struct timer *timer)
{
    struct alarm *alarm = CONTAINER_OF(timer, struct alarm, timer);
    assert_false(timer_is_set(timer));
    assert_true(alarm->due > 0 && alarm->due >= *alarm->latest);
    *alarm->latest = alarm->due;
    alarm->due = 0;
}

TEST(timers_fire_once_and_in_order_however_they_are_moved_or_cancelled)
{
    uint64_t dice = 1;
    struct timers timers = {0};
    struct alarm alarms[50] = {0};
    moment latest = 0;
    for (int i = 0; i < 20000; i++) {
        struct alarm *alarm = &PICK(&dice, alarms);
        alarm->latest = &latest;
        alarm->due = roll(&dice, 4) == 0 ? 0 : timers.now + 1 + roll(&dice, 200);
        if (alarm->due)
            timer_set(&timers, &alarm->timer, alarm->due, ring);
        else
            timer_cancel(&timers, &alarm->timer);
        timers_run(&timers, timers.now + roll(&dice, 5));
        assert_true(latest <= timers.now);

        moment next = NEVER;
        for (EACH_ROW(alarms)) {
            assert_int_equal(timer_is_set(&row->timer), row->due != 0);
            next = row->due && row->due < next ? row->due : next;
        }
        assert_true(next > timers.now);
        assert_int_equal(timers_next(&timers), next);
    }
    timers_release(&timers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timers_fire_once_and_in_order_however_they_are_moved_or_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
