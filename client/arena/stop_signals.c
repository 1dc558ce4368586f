#include "client/arena/stop_signals.h"

#include "base/basics.h"

#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>

int stop_signals_catch(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t caught;
    sigemptyset(&caught);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        /* As under nohup. */
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaddset(&caught, numbers[i]);
    }
    sigprocmask(SIG_BLOCK, &caught, NULL);
    return signalfd(-1, &caught, SFD_CLOEXEC);
}

bool stop_is_requested(int stop_signals)
{
    return poll(&(struct pollfd){.fd = stop_signals, .events = POLLIN}, 1, 0) > 0;
}
