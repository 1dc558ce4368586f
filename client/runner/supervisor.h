/* Looks at somebody's program every so often: how long it has thought, and whether it keeps to the
 * limits of its sandbox. Waiting for a core is not thinking, so a busy machine costs it nothing. */
#ifndef RUNNER_SUPERVISOR_H
#define RUNNER_SUPERVISOR_H

#include "client/runner/sandbox.h"

#define SUPERVISOR_INTERVAL (50 * MILLISECOND)

/* Set confinement, which may be NULL, and zero the rest. */
struct supervisor {
    const struct confinement *confinement;
    moment thought;  /* in all */
    bool is_working; /* at the last look, rather than waiting for something */

    pid_t keeper;
    moment looked_at, cpu_time, core_wait;
};

moment monotonic_time(void);

/* Adds what the processes under keeper have thought since the last look, if that was at the same
 * ones. output is what they have printed, in bytes. False with a fault as sandbox_check's. */
bool supervisor_look(struct supervisor *supervisor, pid_t keeper, int64_t output,
                     struct error *fault);

#endif
