/* Somebody else's program, spoken to in lines over its standard input and output. All that it
 * starts dies when it is freed, or when we do. */
#ifndef RUNNER_CHILD_H
#define RUNNER_CHILD_H

#include "client/runner/keeper.h"
#include "protocol/error.h"

struct event_base;
struct child;

/* Only on_end may free the child. */
struct child_calls {
    /* Never blank. Not terminated. */
    void (*on_line)(void *context, const char *line, size_t length);
    /* Its standard error, as it comes; from inside child_free too. */
    void (*on_errors)(void *context, const char *bytes, size_t count);
    /* Once, after its last line. fault is NULL if it exited with 0, and otherwise reads on from
     * "The program", as in "crashed: it exited with status 3". */
    void (*on_end)(void *context, const char *fault);
};

/* Whether there is such a program to start, with child_start's sentence if not. */
bool child_find_program(const char *name, struct error *error);
/* NULL, with a sentence in error, on failure. SIGPIPE must be ignored. */
struct child *child_start(struct event_base *base, const struct launch *launch,
                          const struct child_calls *calls, void *context, struct error *error);
void child_free(struct child *child); /* accepts NULL */

/* Never waits. A child that leaves too much unread is ended. */
void child_send(struct child *child, const char *line, size_t length);

/* It reads end of file, once it has read all that was sent. */
void child_close_input(struct child *child);

/* While it is held its lines wait, and so does the news of its exit. */
void child_hold(struct child *child, bool is_held);

pid_t child_keeper(const struct child *child);         /* its ancestor; 0 once it has ended */
int64_t child_output_bytes(const struct child *child); /* on both streams, so far */
void child_discount_output(struct child *child, size_t count); /* leaves them out of that */
/* Whether it has printed something that still lacks its line ending. */
bool child_is_mid_line(const struct child *child);

#endif
