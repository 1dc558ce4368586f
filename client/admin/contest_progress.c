#include "client/admin/contest_progress.h"

#include "base/unicode.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

enum {
    POLL_NANOSECONDS = 250 * 1000 * 1000,
    LINE_WIDTH = 78,
};

json_t *contest_ask_status(struct call *call)
{
    return admin_ask_all(call->admin, call_request(call, "contest_status"), "players",
                         &call->error);
}

static bool has_state(const json_t *object, const char *state)
{
    return strcmp(field_text(object, "state"), state) == 0;
}

bool contest_status_is_running(const json_t *status)
{
    return has_state(status, "running");
}

void contest_print_progress(const json_t *status)
{
    int64_t seconds = field_number(status, "most_seconds");
    const char *state = has_state(status, "finished") ? "finished" : "stopped";
    bool is_running = contest_status_is_running(status);
    printf("Contest %d is %s: %d of %d mazes played", field_int(status, "contest"),
           is_running ? "running" : state, field_int(status, "played"), field_int(status, "mazes"));
    if (is_running)
        printf(", at most %" PRId64 ":%02d:%02d to go", seconds / 3600, (int)(seconds / 60 % 60),
               (int)(seconds % 60));
    puts(".");
}

static bool is_connected(const json_t *player)
{
    return !has_state(player, "missing") && !has_state(player, "away");
}

static void print_names(const json_t *players, const char *title, bool connected)
{
    int count = 0;
    for (size_t i = 0; i < json_array_size(players); i++)
        count += is_connected(json_array_get(players, i)) == connected;
    int column = printf("%s (%d)%s", title, count, count > 0 ? ":" : "");
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        if (is_connected(player) != connected)
            continue;
        const char *room = field_text(player, "elsewhere");
        char name[2 * NAME_SIZE + 16];
        snprintf(name, sizeof name, "%s%s%s%s", field_text(player, "name"),
                 *room ? " (in room " : "", room, *room ? ")" : "");
        unicode_make_printable(name);
        if (column + unicode_width(name) > LINE_WIDTH)
            column = printf("\n ") - 1;
        printf(" %s", name);
        column += 1 + unicode_width(name);
    }
    putchar('\n');
}

void contest_print_status(const json_t *status)
{
    if (has_state(status, "none"))
        puts("There has been no contest yet.");
    else
        contest_print_progress(status);
    print_names(json_object_get(status, "players"), "Connected", true);
    print_names(json_object_get(status, "players"), "Missing", false);
}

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

/* The first page of the status, however long the server is gone; NULL if it refuses. */
static json_t *ask_patiently(struct call *call)
{
    json_t *status = NULL;
    do {
        rest();
        status = admin_ask(call->admin, admin_request("contest_status"), &call->error);
    } while (!status && call->error.code == ERROR_UNAVAILABLE && reconnect(call));
    return status;
}

bool contest_follow(struct call *call, int number)
{
    if (!call->json)
        puts("Following it. Ctrl-C stops only that: the contest goes on.");
    int played = 0;
    for (bool is_running = true; is_running;) {
        json_t *status = ask_patiently(call);
        if (!status)
            return false;
        bool is_same = field_int(status, "contest") == number;
        is_running = is_same && contest_status_is_running(status);
        if (is_running && !call->json && field_int(status, "played") != played)
            contest_print_progress(status);
        played = field_int(status, "played");
        json_decref(status);
        if (!is_same)
            return fail(&call->error, ERROR_UNAVAILABLE,
                        "Contest %d is no longer the server's latest.", number);
    }
    return true;
}
