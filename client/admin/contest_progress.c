#include "client/admin/contest_progress.h"

#include "client/admin/columns.h"
#include "client/admin/polling.h"

#include <inttypes.h>
#include <string.h>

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
    json_t *names = json_array();
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        const char *room = field_text(player, "elsewhere");
        if (is_connected(player) == connected)
            json_array_append_new(names,
                                  json_sprintf("%s%s%s%s", field_text(player, "name"),
                                               *room ? " (in room " : "", room, *room ? ")" : ""));
    }
    names_print(title, names);
    json_decref(names);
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

bool contest_follow(struct call *call, int number)
{
    if (!call->json)
        puts("Following it. Ctrl-C stops only that: the contest goes on.");
    int played = 0;
    for (bool is_running = true; is_running;) {
        json_t *status = poll_server(call, admin_request("contest_status"));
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
