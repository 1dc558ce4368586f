/* Runs tasks a few at a time, each in a fork of this process that keeps to one core. A round trip
 * to a bot on the same core is several times as quick as one between two. */
#ifndef ARENA_WORKERS_H
#define ARENA_WORKERS_H

#include "protocol/error.h"

#include <jansson.h>
#include <stdio.h>

struct tasks {
    size_t count;
    int jobs;
    int stop_signals;
    void *context;
    /* In the worker, where nothing that it changes lasts. */
    void (*run)(void *context, size_t index, FILE *reports);
    /* These two may stop everything, by returning false with an error. */
    bool (*on_report)(void *context, size_t index, json_t *report, struct error *error);
    /* Not after a stop. Unless is_whole, the worker was killed. */
    bool (*on_end)(void *context, size_t index, bool is_whole, struct error *error);
};

enum tasks_end {
    TASKS_DONE,
    TASKS_STOPPED, /* by a signal */
    TASKS_FAILED,
};

/* No process of ours is left when it returns. */
enum tasks_end workers_run(const struct tasks *tasks, struct error *error);
/* For run. Takes over report. */
void worker_report(FILE *reports, json_t *report);

#endif
