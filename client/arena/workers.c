#include "client/arena/workers.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "client/runner/processes.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 64 * 1024
};

struct worker {
    pid_t process; /* 0 while the place is free */
    size_t task;
    struct buffer unread;
};

struct pool {
    const struct tasks *tasks;
    struct worker *workers;
    struct pollfd *waits; /* each worker's reports, and then the stop signals */
    size_t size, started, running;
    cpu_set_t cores;
    int first_core;
};

void worker_report(FILE *reports, json_t *report)
{
    char *line = must(json_dumps(report, JSON_COMPACT));
    fprintf(reports, "%s\n", line);
    fflush(reports);
    free(line);
    json_decref(report);
}

/* Counted from the core that we were on, so that two arenas do not both crowd onto the first. */
static void keep_to_core(const struct pool *pool, size_t place)
{
    int left = (int)place % int_max(CPU_COUNT(&pool->cores), 1);
    for (int i = 0; i < CPU_SETSIZE; i++) {
        int core = (pool->first_core + i) % CPU_SETSIZE;
        if (!CPU_ISSET(core, &pool->cores) || left-- > 0)
            continue;
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(core, &one);
        sched_setaffinity(0, sizeof one, &one);
        return;
    }
}

static _Noreturn void be_worker(const struct pool *pool, size_t place, pid_t parent, int reports)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
    keep_to_core(pool, place);
    pool->tasks->run(pool->tasks->context, pool->started, must(fdopen(reports, "w")));
    kill_descendants();
    _exit(EXIT_SUCCESS);
}

static bool start_worker(struct pool *pool, size_t place, struct error *error)
{
    int ends[2];
    pid_t parent = getpid();
    bool has_pipe = pipe2(ends, O_CLOEXEC) == 0;
    pid_t process = has_pipe ? fork() : -1;
    if (process == 0)
        be_worker(pool, place, parent, ends[1]);
    if (process < 0)
        fail(error, ERROR_UNAVAILABLE, "cannot start a worker: %s. Try fewer --jobs.",
             strerror(errno));
    if (!has_pipe)
        return false;
    close(ends[1]);
    pool->waits[place].fd = ends[0];
    pool->workers[place] =
        (struct worker){.process = process > 0 ? process : 0, .task = pool->started++};
    pool->running++;
    return process > 0;
}

static bool pass_reports(const struct tasks *tasks, struct worker *worker, size_t fresh,
                         struct error *error)
{
    struct buffer *unread = &worker->unread;
    for (const char *end = memchr(unread->bytes + unread->length - fresh, '\n', fresh); end;
         end = unread->length > 0 ? memchr(unread->bytes, '\n', unread->length) : NULL) {
        size_t length = (size_t)(end - unread->bytes);
        json_t *report = json_loadb(unread->bytes, length, 0, NULL);
        buffer_take(unread, length + 1);
        bool goes_on = tasks->on_report(tasks->context, worker->task, report, error);
        json_decref(report);
        if (!goes_on)
            return false;
    }
    return true;
}

/* Returns whether it had done its task. */
static bool end_worker(struct pool *pool, size_t place)
{
    struct worker *worker = &pool->workers[place];
    int status = -1;
    if (worker->process)
        waitpid(worker->process, &status, 0);
    worker->process = 0;
    buffer_clear(&worker->unread);
    close(pool->waits[place].fd);
    pool->waits[place].fd = -1;
    pool->running--;
    return status == 0;
}

/* Returns how many bytes came, or -1 if the tasks are to fail. */
static ssize_t read_reports(struct pool *pool, size_t place, struct error *error)
{
    struct worker *worker = &pool->workers[place];
    ssize_t count =
        read(pool->waits[place].fd, buffer_reserve(&worker->unread, CHUNK_BYTES), CHUNK_BYTES);
    if (count <= 0)
        return 0;
    worker->unread.length += (uint32_t)count;
    return pass_reports(pool->tasks, worker, (size_t)count, error) ? count : -1;
}

static enum tasks_end work_until_end(struct pool *pool, struct error *error)
{
    const struct tasks *tasks = pool->tasks;
    while (pool->running > 0 || pool->started < tasks->count) {
        for (size_t i = 0; i < pool->size && pool->started < tasks->count; i++)
            if (!pool->workers[i].process && !start_worker(pool, i, error))
                return TASKS_FAILED;
        if (poll(pool->waits, pool->size + 1, -1) < 0)
            continue;
        if (pool->waits[pool->size].revents)
            return TASKS_STOPPED;
        for (size_t i = 0; i < pool->size; i++) {
            ssize_t count = pool->waits[i].revents ? read_reports(pool, i, error) : 1;
            if (count < 0 || (count == 0 && !tasks->on_end(tasks->context, pool->workers[i].task,
                                                           end_worker(pool, i), error)))
                return TASKS_FAILED;
        }
    }
    return TASKS_DONE;
}

enum tasks_end workers_run(const struct tasks *tasks, struct error *error)
{
    struct pool pool = {
        .tasks = tasks, .size = (size_t)tasks->jobs, .first_core = int_max(sched_getcpu(), 0)};
    pool.workers = allocate(pool.size * sizeof *pool.workers);
    pool.waits = allocate((pool.size + 1) * sizeof *pool.waits);
    for (size_t i = 0; i <= pool.size; i++)
        pool.waits[i] =
            (struct pollfd){.fd = i < pool.size ? -1 : tasks->stop_signals, .events = POLLIN};
    sched_getaffinity(0, sizeof pool.cores, &pool.cores);
    signal(SIGCHLD, SIG_DFL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    enum tasks_end end = work_until_end(&pool, error);
    kill_descendants();
    for (size_t i = 0; i < pool.size; i++) {
        if (pool.waits[i].fd < 0)
            continue;
        while (end == TASKS_STOPPED && read_reports(&pool, i, error) > 0)
            continue;
        pool.workers[i].process = 0;
        end_worker(&pool, i);
    }
    free(pool.workers);
    free(pool.waits);
    return end;
}
