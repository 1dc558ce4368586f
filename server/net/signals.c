/* What the signals do, and how the loop stops. */
#include "server/net/state.h"

#include "server/room/journal.h"

#include <signal.h>

#define GOODBYE_TIME (500 * MILLISECOND)

enum {
    PLAIN_STOPS = 2 /* the first of these */
};

static const int numbers[SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGUSR2, SIGHUP};

static void stop(struct loop *loop, struct bye_event bye)
{
    loop->is_stopping = true;
    if (bye.come_back)
        journal_write_all(loop->service->lobby);
    else
        journal_erase_all(loop->service->lobby);
    loop_close_doors(loop);
    LIST_EACH (struct connection, connection, &loop->connections, in_all) {
        session_shut_down(connection->session, bye);
        connection_close_by(connection, loop->timers->now + GOODBYE_TIME);
    }
    service_shut_down_relayed(loop->service, bye);
    lobby_close(loop->service->lobby);
    node_links_free(loop->node_links);
    if (loop->service->cluster)
        cluster_leave(loop->service->cluster);
}

void loop_stop_if_finished(struct loop *loop)
{
    if (!lobby_is_finished(loop->service->lobby) || loop->is_stopping)
        return;
    log_line(loop->log, "stopping, since none of the host's rooms has a round left to play");
    stop(loop, (struct bye_event){"last_round", "The last round has been played. Goodbye."});
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)what;
    struct loop *loop = context;
    loop_note_time(loop);
    if (loop->is_stopping)
        return;
    if (number == SIGHUP) {
        if (loop->on_hangup)
            loop->on_hangup(loop->hangup_context);
    } else if (loop->service->cluster && cluster_has_successor(loop->service->cluster)) {
        log_line(loop->log, "stopping, and leaving its rooms to the other nodes");
        stop(loop, (struct bye_event){"shutdown", "This node is stopping. Come back in a moment.",
                                      .come_back = true});
    } else if (number == SIGUSR2) {
        log_line(loop->log, "stopping for a restart, on SIGUSR2");
        stop(loop,
             (struct bye_event){"shutdown", "The server is restarting. Come back in a moment.",
                                .come_back = true});
    } else {
        log_line(loop->log, "stopping on %s", number == SIGINT ? "SIGINT" : "SIGTERM");
        stop(loop, (struct bye_event){"shutdown", "The server is stopping. Goodbye."});
    }
}

void loop_on_hangup(struct loop *loop, void (*call)(void *context), void *context)
{
    loop->on_hangup = call;
    loop->hangup_context = context;
}

static void block(int first)
{
    sigset_t set;
    sigemptyset(&set);
    for (int i = first; i < SIGNAL_COUNT; i++)
        sigaddset(&set, numbers[i]);
    sigprocmask(SIG_BLOCK, &set, NULL);
}

void loop_hold_signals(void)
{
    block(PLAIN_STOPS);
}

/* libevent 2.2 may read it from a signalfd and install no handler. It must then stay blocked. */
static void unblock_if_handled(int number)
{
    struct sigaction action;
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_DFL &&
        action.sa_handler != SIG_IGN)
        sigprocmask(SIG_UNBLOCK, &set, NULL);
}

void signals_watch(struct loop *loop)
{
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        loop->signals[i] = must(evsignal_new(loop->base, numbers[i], on_signal, loop));
        event_add(loop->signals[i], NULL);
        unblock_if_handled(numbers[i]);
    }
}

void signals_release(struct loop *loop)
{
    /* The handlers go now, and a second signal must not cut the tidying short. */
    block(0);
    for (int i = 0; i < SIGNAL_COUNT; i++)
        event_free(loop->signals[i]);
    block(0); /* again, since libevent 2.2 unblocks what it lets go of */
}
