/* A process between us and somebody's program. When the program ends, or we let go, or we are
 * killed, it kills all that the program has started, whatever has called setsid. */
#ifndef RUNNER_KEEPER_H
#define RUNNER_KEEPER_H

#include "base/basics.h"

#include <sys/types.h>

enum {
    STANDARD_STREAMS = 3
};

/* All that it points to is borrowed. */
struct launch {
    char *const *command;     /* ends with NULL, and is sought on the PATH */
    char *const *environment; /* NULL for ours */
    const char *extra_input;  /* a file to give it as descriptor 3; may be NULL */
    bool is_wrapped;          /* then a status above 128 stands for a signal, as in a shell */
};

/* Zeroed memory is none. */
struct keeper {
    pid_t process;
    int channel; /* becomes readable once the program and all that it started have gone */
    bool is_wrapped;
};

/* Returns an error number, or 0 once the program runs. Stop it either way. */
int keeper_start(struct keeper *keeper, const struct launch *launch,
                 const int streams[STANDARD_STREAMS]);
/* Waits for the end. Returns true after an exit with 0, and else words what happened, as in "it
 * exited with status 3". */
bool keeper_read_end(const struct keeper *keeper, char *fault, size_t size);
/* Returns when all are gone. */
void keeper_stop(struct keeper *keeper);

#endif
