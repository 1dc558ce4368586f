/* maze run --replay: puts a program through what one player saw, and compares their moves. */
#ifndef RUNNER_REPLAY_CHECK_H
#define RUNNER_REPLAY_CHECK_H

#include "client/lib/identity.h"
#include "client/runner/program.h"

/* replay is a file or a key, and the identity's name is a valid one. Prints the verdict, and
 * returns the exit status: success only if every move was the same. */
int replay_check_run(const struct program_plan *plan, const char *replay,
                     const struct identity *identity);

#endif
