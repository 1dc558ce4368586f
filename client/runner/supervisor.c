#include "client/runner/supervisor.h"

#include <time.h>

/* If we were kept from looking for longer, as by Ctrl-Z, that was not the program's doing. */
#define LONGEST_GAP (4 * SUPERVISOR_INTERVAL)

enum {
    SHARE_MARGIN = 4
};

moment monotonic_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec / 1000;
}

/* Sleeping is thinking too, or a program could hang for free. But the kernel counts a wait for a
 * core only once it is over, so while a thread may be in one, only work counts. */
static moment thought_since_last(const struct supervisor *supervisor, const struct usage *usage,
                                 moment now)
{
    moment work = moment_later(0, usage->cpu_time - supervisor->cpu_time);
    moment gap = now - supervisor->looked_at;
    gap = gap < LONGEST_GAP ? gap : LONGEST_GAP;
    if (!usage->is_runnable)
        return moment_later(work, gap - moment_later(0, usage->core_wait - supervisor->core_wait));
    /* The work of children that nobody waits for is lost, so it is at least part of a fair share.
     */
    return moment_later(work, gap / SHARE_MARGIN / runnable_on_machine());
}

bool supervisor_look(struct supervisor *supervisor, pid_t keeper, int64_t output,
                     struct error *fault)
{
    struct usage usage = usage_below(keeper);
    usage.core_wait += own_core_wait(); /* in which it could not be answered */
    moment now = monotonic_time();
    if (keeper == supervisor->keeper)
        supervisor->thought += thought_since_last(supervisor, &usage, now);
    supervisor->keeper = keeper;
    supervisor->looked_at = now;
    supervisor->is_working = usage.is_runnable;
    supervisor->cpu_time = usage.cpu_time;
    supervisor->core_wait = usage.core_wait;
    return !supervisor->confinement ||
           sandbox_check(supervisor->confinement, &usage, output, fault);
}
