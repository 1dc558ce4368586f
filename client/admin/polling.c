#include "client/admin/polling.h"

#include <time.h>

enum {
    POLL_NANOSECONDS = 250 * 1000 * 1000
};

static void rest(void)
{
    fflush(stdout);
    nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
}

/* Gives up only if the token is refused. */
static bool reconnect(struct call *call)
{
    admin_close(call->admin);
    for (bool is_told = false; !call_connect(call); is_told = true) {
        if (call->error.code == ERROR_FORBIDDEN)
            return false;
        if (!is_told)
            fprintf(stderr, "%s: the server has gone; waiting for it to come back\n", call->name);
        rest();
    }
    return true;
}

json_t *poll_server(struct call *call, json_t *request)
{
    json_t *reply = NULL;
    do {
        rest();
        reply = admin_ask(call->admin, json_incref(request), &call->error);
    } while (!reply && call->error.code == ERROR_UNAVAILABLE && reconnect(call));
    json_decref(request);
    return reply;
}
