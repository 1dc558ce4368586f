#include "server/session/commands.h"

#include "server/session/nodes/nodes.h"

enum place {
    IN_LOBBY = 1,
    SEATED = 2,
    WATCHING = 4,
    ANYWHERE = IN_LOBBY | SEATED | WATCHING,
};

static bool command_ping(struct session *session, const struct request *request,
                         struct error *error)
{
    (void)request;
    (void)error;
    session_reply(session, (struct wire_event){.type = EVENT_PONG});
    return true;
}

static const struct command {
    unsigned allowed;
    command_function *run;
} commands[REQUEST_COUNT] = {
    [REQUEST_JOIN] = {.allowed = IN_LOBBY | WATCHING, .run = command_join},
    [REQUEST_MOVE] = {.allowed = SEATED, .run = command_move},
    [REQUEST_CAST] = {.allowed = SEATED, .run = command_move},
    [REQUEST_ANSWER] = {.allowed = SEATED, .run = command_move},
    [REQUEST_RESET] = {.allowed = SEATED, .run = command_move},
    [REQUEST_STOP] = {.allowed = SEATED, .run = command_move},
    [REQUEST_MAP] = {.allowed = SEATED | WATCHING, .run = command_map},
    [REQUEST_SAY] = {.allowed = SEATED, .run = command_say},
    [REQUEST_MARK] = {.allowed = SEATED, .run = command_mark},
    [REQUEST_WHO] = {.allowed = ANYWHERE, .run = command_who},
    [REQUEST_ROOMS] = {.allowed = ANYWHERE, .run = command_rooms},
    [REQUEST_CREATE] = {.allowed = ANYWHERE, .run = command_create},
    [REQUEST_WATCH] = {.allowed = IN_LOBBY | WATCHING, .run = command_watch},
    [REQUEST_SCORES] = {.allowed = ANYWHERE, .run = command_scores},
    [REQUEST_ROUNDS] = {.allowed = ANYWHERE, .run = command_rounds},
    [REQUEST_CONTEST] = {.allowed = ANYWHERE, .run = command_contest},
    [REQUEST_RATINGS] = {.allowed = ANYWHERE, .run = command_ladder_list},
    [REQUEST_MATCHES] = {.allowed = ANYWHERE, .run = command_ladder_list},
    [REQUEST_RECORD] = {.allowed = ANYWHERE, .run = command_ladder_list},
    [REQUEST_CUP] = {.allowed = ANYWHERE, .run = command_cup},
    [REQUEST_REGISTER] = {.allowed = ANYWHERE, .run = command_register},
    [REQUEST_REPLAY] = {.allowed = IN_LOBBY | WATCHING, .run = command_replay},
    [REQUEST_ADMIN] = {.allowed = ANYWHERE, .run = command_admin},
    [REQUEST_LEAVE] = {.allowed = SEATED | WATCHING, .run = command_leave},
    [REQUEST_PING] = {.allowed = ANYWHERE, .run = command_ping},
    [REQUEST_QUIT] = {.allowed = ANYWHERE, .run = command_quit},
};

static bool check_place(const struct session *session, const struct command *command,
                        struct error *error)
{
    const struct receiver *receiver = &session->receiver;
    enum place place = receiver->seat ? SEATED : session_is_watching(session) ? WATCHING : IN_LOBBY;
    if (command->allowed & place)
        return true;
    if (place == SEATED)
        return fail(error, ERROR_ALREADY_JOINED, "You have a seat already.") ||
               advise(error, ADVICE_LEAVE);
    return fail(error, ERROR_NOT_JOINED, "You have no seat yet.") || advise(error, ADVICE_JOIN);
}

void session_execute(struct session *session, const struct request *request)
{
    const struct command *command = &commands[request->type];
    struct error error;
    session->awaits_reply = true;
    bool is_allowed = check_place(session, command, &error);
    if (is_allowed && session->service->cluster && !request_is_action(request->type) &&
        !routing_lets_run(session, request))
        return;
    if (!is_allowed || !command->run(session, request, &error))
        session_fail(session, &error);
}
