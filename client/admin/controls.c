/* The subcommands that are one request and one line in answer. */
#include "client/admin/subcommands.h"

#include <string.h>

static json_t *ask(struct call *call, json_t *request)
{
    return admin_ask(call->admin, request, &call->error);
}

static json_t *with_switch(json_t *request, const char *field, bool on)
{
    json_object_set_new(request, field, json_boolean(on));
    return request;
}

static bool act_on_room(struct call *call, const char *outcome)
{
    return call_begin(call) &&
           call_report(call, ask(call, call_request(call, call->subcommand->name)), "Room %s %s.",
                       call->room ? call->room : "main", outcome);
}

bool run_pause(struct call *call)
{
    return act_on_room(call, "is paused");
}

bool run_step(struct call *call)
{
    return act_on_room(call, "has played a turn");
}

bool run_resume(struct call *call)
{
    return act_on_room(call, "goes on");
}

bool run_restart(struct call *call)
{
    return act_on_room(call, "is restarted");
}

static json_t *about_player(const struct call *call, const char *operation)
{
    return with_text(call_request(call, operation), "name", call->line.operands[0]);
}

bool run_kick(struct call *call)
{
    return call_begin(call) && call_report(call, ask(call, about_player(call, "kick")),
                                           "%s is put out.", call->line.operands[0]);
}

bool run_drain(struct call *call)
{
    if (!call_begin(call))
        return false;
    const char *node = call->line.operands[0];
    return call_report(call, ask(call, with_text(call_request(call, "drain"), "node", node)),
                       "Node %s has no rooms now, and can be stopped.", node);
}

static bool mute(struct call *call, bool on)
{
    return call_begin(call) &&
           call_report(call, ask(call, with_switch(about_player(call, "mute"), "on", on)), "%s %s.",
                       call->line.operands[0], on ? "is muted" : "may talk");
}

bool run_mute(struct call *call)
{
    return mute(call, true);
}

bool run_unmute(struct call *call)
{
    return mute(call, false);
}

bool run_announce(struct call *call)
{
    if (!call_begin(call))
        return false;
    struct buffer text = {0};
    for (int i = 0; i < call->line.operand_count; i++)
        buffer_printf(&text, "%s%s", i > 0 ? " " : "", call->line.operands[i]);
    json_t *request = with_text(call_request(call, "announce"), "text", buffer_text(&text));
    buffer_clear(&text);
    return call_report(call, ask(call, request), "Announced in %s%s.",
                       call->room ? "room " : "every room", call->room ? call->room : "");
}

bool run_close(struct call *call)
{
    if (!call_begin(call))
        return false;
    call->room = call->line.operands[0];
    return call_report(call, ask(call, call_request(call, "close")), "Room %s is closed.",
                       call->room);
}

bool run_token(struct call *call)
{
    bool creates = false;
    const struct flag flags[] = {
        {"create", NULL, "make the account if there is none", .on = &creates},
        {0},
    };
    if (!call_parse(call, flags, NULL) || !call_connect(call))
        return false;
    json_t *reply = ask(call, with_switch(about_player(call, "token"), "create", creates));
    return call_report(call, reply, "%s", field_text(reply, "token"));
}

bool run_registration(struct call *call)
{
    if (!call_parse(call, NULL, NULL))
        return false;
    const char *state = call->line.operands[0];
    bool is_open = strcmp(state, "open") == 0;
    if (!is_open && strcmp(state, "closed") != 0)
        return call_mistake(call, "registration is open or closed, not '%s'", state);
    return call_connect(call) &&
           call_report(call, ask(call, with_switch(admin_request("registration"), "on", is_open)),
                       "Registration is %s.", state);
}
