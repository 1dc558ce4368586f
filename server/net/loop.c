#include "server/net/loop.h"

#include "server/net/handshake.h"

#include <limits.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#define SILENCE_CHECK (5 * SECOND)

enum {
    SPARE_DESCRIPTORS = 96, /* for files, a few HTTP clients, and refusing the excess */
    CROWD = 32,             /* connections */
};

moment loop_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    /* Counted from well before the machine started, so that 0 is long ago. */
    return 60 * MINUTE + now.tv_sec * SECOND + now.tv_nsec / 1000;
}

void loop_note_time(struct loop *loop)
{
    loop->timers->now = loop_clock();
    if (loop->woke_at == 0)
        loop->woke_at = loop->timers->now;
}

static int sockets_possible(void)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    struct rlimit raised = {limit.rlim_max, limit.rlim_max};
    if (setrlimit(RLIMIT_NOFILE, &raised) == 0)
        limit = raised;
    int descriptors = limit.rlim_cur > INT_MAX ? INT_MAX : (int)limit.rlim_cur;
    return descriptors - int_min(SPARE_DESCRIPTORS, descriptors / 2);
}

static void on_jobs_turn(struct timer *timer)
{
    struct loop *loop = CONTAINER_OF(timer, struct loop, jobs_timer);
    if (jobs_collect_next(loop->service->lobby->jobs))
        timer_set(loop->timers, timer, loop->timers->now, on_jobs_turn);
}

static void on_jobs_done(evutil_socket_t descriptor, short what, void *context)
{
    (void)descriptor;
    (void)what;
    struct loop *loop = context;
    loop_note_time(loop);
    if (jobs_collect_urgent(loop->service->lobby->jobs) && !timer_is_set(&loop->jobs_timer))
        timer_set(loop->timers, &loop->jobs_timer, loop->timers->now, on_jobs_turn);
}

static void on_alarm(evutil_socket_t descriptor, short what, void *context)
{
    (void)what;
    uint64_t rings = 0;
    if (read(descriptor, &rings, sizeof rings) > 0)
        ((struct loop *)context)->alarm_at = NEVER;
}

/* libevent's own precise timers cost a system call in every pass. This costs one only when the
 * next deadline has come closer; ringing too early does no harm. */
static void set_alarm(struct loop *loop, moment next)
{
    if (next >= loop->alarm_at)
        return;
    loop->alarm_at = next;
    moment delay = moment_later(next - loop_clock(), 1);
    struct itimerspec setting = {.it_value = {delay / SECOND, delay % SECOND * 1000}};
    timerfd_settime(event_get_fd(loop->alarm), 0, &setting, NULL);
}

/* glibc would keep what a crowd has freed for good. The crowd is forgotten slowly, since its seats
 * outlast its connections. */
static void return_memory(struct loop *loop)
{
    int gone = loop->most_connections - loop->connections.count;
    if (gone < CROWD || gone < loop->connections.count)
        return;
    loop->most_connections -= gone / 16;
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static void on_silence_check(struct timer *timer)
{
    struct loop *loop = CONTAINER_OF(timer, struct loop, silence_timer);
    LIST_EACH (struct connection, connection, &loop->connections, in_all)
        session_check_silence(connection->session, peer_is_crowded(loop, connection->peer));
    web_listen_again(loop->web);
    return_memory(loop);
    timer_set(loop->timers, timer, loop->timers->now + SILENCE_CHECK, on_silence_check);
}

static struct event *watch(struct loop *loop, int source, short what, event_callback_fn callback)
{
    struct event *event = must(event_new(loop->base, source, what | EV_PERSIST, callback, loop));
    event_add(event, NULL);
    return event;
}

static moment finish_piece(void *loop)
{
    connections_settle(loop);
    return loop_clock();
}

struct loop *loop_new(struct service *service, struct loop_limits limits)
{
    struct loop *loop = allocate(sizeof *loop);
    loop->sockets_most = sockets_possible();
    if (limits.connections == 0 || limits.connections > loop->sockets_most)
        limits.connections = loop->sockets_most;
    loop->limits = limits;
    loop->service = service;
    loop->timers = service->lobby->timers;
    loop->log = service->lobby->log;
    loop->slices =
        (struct slices){.timers = loop->timers, .finish_piece = finish_piece, .context = loop};
    loop->jobs_timer = (struct timer){.can_wait = true, .owner = job_owner_at("all guests' jobs")};
    loop->alarm_at = NEVER;
    loop->base = event_base_new();
    int alarm = loop->base ? timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC) : -1;
    if (alarm < 0) {
        loop_free(loop);
        return NULL;
    }
    loop->alarm = watch(loop, alarm, EV_READ, on_alarm);
    loop->jobs_done = watch(loop, jobs_descriptor(service->lobby->jobs), EV_READ, on_jobs_done);
    signals_watch(loop);
    on_silence_check(&loop->silence_timer);
    return loop;
}

void loop_close_doors(struct loop *loop)
{
    for (size_t i = 0; i < COUNT_OF(loop->listeners); i++) {
        listener_free(loop->listeners[i]);
        loop->listeners[i] = NULL;
    }
    handshakes_fail_all(loop);
    web_free(loop->web);
    loop->web = NULL;
}

void loop_free(struct loop *loop)
{
    if (!loop)
        return;
    loop_close_doors(loop);
    node_links_free(loop->node_links);
    SSL_CTX_free(loop->certificate);
    BIO_meth_free(loop->tls_filter);
    timer_cancel(loop->timers, &loop->silence_timer);
    timer_cancel(loop->timers, &loop->jobs_timer);
    if (loop->alarm) {
        int alarm = event_get_fd(loop->alarm);
        event_free(loop->alarm);
        close(alarm);
        event_free(loop->jobs_done);
        signals_release(loop);
    }
    if (loop->base)
        event_base_free(loop->base);
    free(loop);
}

void loop_use_certificate(struct loop *loop, SSL_CTX *certificate)
{
    SSL_CTX_free(loop->certificate);
    loop->certificate = certificate;
    loop->tls_filter = loop->tls_filter ? loop->tls_filter : tls_filter_new();
}

void loop_serve(struct loop *loop, const struct site *site, const int sockets[DOOR_COUNT])
{
    loop->site = *site;
    for (enum door door = 0; door < DOOR_COUNT; door++) {
        if (!site->doors[door].port)
            continue;
        if (door <= DOOR_TLS) {
            loop->listeners[door] = listener_new(loop, sockets[door], door_has_tls(door));
        } else {
            loop->web = loop->web ? loop->web : web_new(loop);
            web_open_door(loop->web, door, sockets[door]);
        }
    }
}

static void note_delay(struct loop *loop)
{
    moment delay = loop->timers->now - loop->woke_at;
    int bucket = 0;
    while (bucket < DELAY_BUCKETS && delay > delay_bound(bucket))
        bucket++;
    loop->delays.passes[bucket]++;
    loop->delays.total += delay;
    loop->woke_at = 0;
}

static void poll_sockets(struct loop *loop)
{
    moment next = moment_earlier(timers_next(loop->timers), slices_next(&loop->slices));
    bool has_work = loop->busy.count > 0 || next <= loop->timers->now;
    if (!has_work)
        set_alarm(loop, next);
    event_base_loop(loop->base, EVLOOP_ONCE | (has_work ? EVLOOP_NONBLOCK : 0));
}

static void run_pass(struct loop *loop)
{
    poll_sockets(loop);
    loop_note_time(loop);
    LIST_EACH (struct connection, connection, &loop->busy, in_awake)
        connection_work(connection);
    web_forget_closed(loop->web);
    timers_run_urgent(loop->timers, loop->timers->now);
    connections_settle(loop);

    loop_note_time(loop);
    if (timers_are_waiting(loop->timers))
        slices_run(&loop->slices, loop->woke_at);
    loop_stop_if_finished(loop);
    if (loop->awake.count > 0)
        connections_settle(loop);
    note_delay(loop);
}

void loop_run(struct loop *loop)
{
    wakeups_hasten();
    while (!loop->is_stopping || loop->connections.count > 0)
        run_pass(loop);
}
