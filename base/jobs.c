#include "base/jobs.h"

#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    LOW_PRIORITY = 10,
    LOWEST_PRIORITY = 19,
    STACK_BYTES = 8 * 1024 * 1024, /* as glibc gives; musl's 128 KiB would not do for SQLite */
};

struct worker {
    struct jobs *jobs;
    struct rota waiting;
    pthread_cond_t has_work;
    pthread_t thread;
    bool has_thread;
};

struct jobs {
    pthread_mutex_t lock; /* guards the lists and is_stopping */
    struct worker workers[QUEUE_COUNT];
    struct list finished;
    struct rota finished_later; /* those whose end can wait */
    bool is_stopping;
    int descriptor;
    int unfinished; /* the game thread's own count */
};

static enum job_queue queue_of(const struct worker *worker)
{
    return (enum job_queue)(worker - worker->jobs->workers);
}

/* Writings end in the order in which they were done. */
static bool end_can_wait(const struct job *job, enum job_queue queue)
{
    return job->owner != OWNER_HOST && queue != QUEUE_DISK && queue != QUEUE_GUESTS_DISK;
}

/* Called with the lock held. False if there was nothing to do. */
static bool run_one(struct worker *worker)
{
    struct jobs *jobs = worker->jobs;
    struct link *next = rota_take(&worker->waiting);
    if (!next)
        return false;
    struct job *job = CONTAINER_OF(next, struct job, link);
    job->waits_in = NULL;
    pthread_mutex_unlock(&jobs->lock);
    job->run(job);
    pthread_mutex_lock(&jobs->lock);
    if (end_can_wait(job, queue_of(worker)))
        rota_add(&jobs->finished_later, job->owner, &job->link);
    else
        list_append(&jobs->finished, &job->link);
    /* The game thread may take our core as it wakes, and must not find the lock held. */
    pthread_mutex_unlock(&jobs->lock);
    eventfd_write(jobs->descriptor, 1);
    pthread_mutex_lock(&jobs->lock);
    return true;
}

static bool has_one_core(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) == 1;
}

/* At the lowest priority, other programs can hold up a round's par for minutes. So bulk work
 * has it only on a single core, where play must come first. */
static int niceness_of(enum job_queue queue)
{
    if ((queue == QUEUE_BULK || queue == QUEUE_GUESTS_BULK) && has_one_core())
        return LOWEST_PRIORITY;
    return queue == QUEUE_DISK || queue == QUEUE_LEASE || queue == QUEUE_COMPUTE ||
                   queue == QUEUE_BULK
               ? 0
               : LOW_PRIORITY;
}

/* A low priority does not keep a thread from holding a core for milliseconds. So those that guests
 * can keep busy leave one core for the game thread to find. */
static void leave_a_core_free(void)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0 || CPU_COUNT(&cores) < 2)
        return;
    int first = 0;
    while (!CPU_ISSET(first, &cores))
        first++;
    CPU_CLR(first, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

static void *work(void *context)
{
    struct worker *worker = context;
    struct jobs *jobs = worker->jobs;
    /* On Linux these mean the calling thread alone. */
    int niceness = niceness_of(queue_of(worker));
    if (niceness > 0)
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness);
    if (queue_of(worker) != QUEUE_COMPUTE && queue_of(worker) != QUEUE_BULK)
        leave_a_core_free();

    pthread_mutex_lock(&jobs->lock);
    while (!jobs->is_stopping)
        if (!run_one(worker))
            pthread_cond_wait(&worker->has_work, &jobs->lock);
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

static bool start_threads(struct jobs *jobs)
{
    /* Threads inherit the mask, and signals are the game thread's to take. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = true;
    for (struct worker *each = jobs->workers; started && each < jobs->workers + QUEUE_COUNT; each++)
        started = each->has_thread = pthread_create(&each->thread, &attributes, work, each) == 0;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

struct jobs *jobs_new(bool with_threads)
{
    struct jobs *jobs = allocate(sizeof *jobs);
    pthread_mutex_init(&jobs->lock, NULL);
    for (int i = 0; i < QUEUE_COUNT; i++) {
        jobs->workers[i].jobs = jobs;
        pthread_cond_init(&jobs->workers[i].has_work, NULL);
    }
    jobs->descriptor = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (jobs->descriptor < 0 || (with_threads && !start_threads(jobs))) {
        jobs_free(jobs);
        return NULL;
    }
    return jobs;
}

void jobs_free(struct jobs *jobs)
{
    if (!jobs)
        return;
    while (jobs_wait(jobs))
        continue;
    pthread_mutex_lock(&jobs->lock);
    jobs->is_stopping = true;
    pthread_mutex_unlock(&jobs->lock);
    for (struct worker *worker = jobs->workers; worker < jobs->workers + QUEUE_COUNT; worker++) {
        pthread_cond_signal(&worker->has_work);
        if (worker->has_thread)
            pthread_join(worker->thread, NULL);
        pthread_cond_destroy(&worker->has_work);
    }
    pthread_mutex_destroy(&jobs->lock);
    if (jobs->descriptor >= 0)
        close(jobs->descriptor);
    free(jobs);
}

void jobs_submit(struct jobs *jobs, enum job_queue queue, struct job *job)
{
    if (job->owner != OWNER_HOST && (queue == QUEUE_COMPUTE || queue == QUEUE_BULK))
        queue = queue == QUEUE_BULK ? QUEUE_GUESTS_BULK : QUEUE_GUESTS_COMPUTE;
    struct worker *worker = &jobs->workers[queue];
    jobs->unfinished++;
    pthread_mutex_lock(&jobs->lock);
    rota_add(&worker->waiting, job->owner, &job->link);
    job->waits_in = &worker->waiting;
    pthread_mutex_unlock(&jobs->lock);
    if (worker->has_thread)
        pthread_cond_signal(&worker->has_work);
    else
        eventfd_write(jobs->descriptor, 1);
}

bool jobs_withdraw(struct jobs *jobs, struct job *job)
{
    pthread_mutex_lock(&jobs->lock);
    bool was_waiting = job->waits_in != NULL;
    if (was_waiting)
        rota_remove(job->waits_in, job->owner, &job->link);
    job->waits_in = NULL;
    pthread_mutex_unlock(&jobs->lock);
    jobs->unfinished -= was_waiting;
    return was_waiting;
}

int jobs_descriptor(const struct jobs *jobs)
{
    return jobs->descriptor;
}

static struct job *next_finished(struct jobs *jobs)
{
    pthread_mutex_lock(&jobs->lock);
    for (struct worker *worker = jobs->workers; worker < jobs->workers + QUEUE_COUNT; worker++)
        if (!worker->has_thread)
            run_one(worker);
    struct job *job = LIST_HEAD_OF(&jobs->finished, struct job, link);
    if (job)
        list_remove(&jobs->finished, &job->link);
    pthread_mutex_unlock(&jobs->lock);
    return job;
}

static void end_job(struct jobs *jobs, struct job *job)
{
    jobs->unfinished--;
    job->done(job);
}

static bool has_ends_waiting(struct jobs *jobs)
{
    pthread_mutex_lock(&jobs->lock);
    bool has_any = !rota_is_empty(&jobs->finished_later);
    pthread_mutex_unlock(&jobs->lock);
    return has_any;
}

bool jobs_collect_urgent(struct jobs *jobs)
{
    eventfd_t ignored = 0;
    eventfd_read(jobs->descriptor, &ignored);
    for (struct job *job = next_finished(jobs); job; job = next_finished(jobs))
        end_job(jobs, job);
    return has_ends_waiting(jobs);
}

bool jobs_collect_next(struct jobs *jobs)
{
    pthread_mutex_lock(&jobs->lock);
    struct link *next = rota_take(&jobs->finished_later);
    pthread_mutex_unlock(&jobs->lock);
    if (next)
        end_job(jobs, CONTAINER_OF(next, struct job, link));
    return has_ends_waiting(jobs);
}

void jobs_collect(struct jobs *jobs)
{
    while (jobs_collect_urgent(jobs))
        jobs_collect_next(jobs);
}

bool jobs_wait(struct jobs *jobs)
{
    if (jobs->unfinished == 0)
        return false;
    if (!has_ends_waiting(jobs))
        poll(&(struct pollfd){.fd = jobs->descriptor, .events = POLLIN}, 1, -1);
    jobs_collect(jobs);
    return true;
}
