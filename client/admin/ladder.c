/* maze admin ladder: the ratings as a file, and the end of a season. */
#include "client/admin/subcommands.h"

#include <limits.h>
#include <string.h>

static bool export(struct call *call, const char *path, int season)
{
    if (!call_connect(call))
        return false;
    json_t *request = call_request(call, "ladder_export");
    return call_save(call, season > 0 ? with_integer(request, "season", season) : request,
                     path ? path : "-", FILE_ORDINARY);
}

static bool end_season(struct call *call)
{
    if (!call_connect(call))
        return false;
    json_t *reply = admin_ask(call->admin, call_request(call, "ladder_end_season"), &call->error);
    return call_report(call, reply, "Season %d of room %s has ended, and season %d has begun.",
                       field_int(reply, "ended_season"), field_text(reply, "room"),
                       field_int(reply, "season"));
}

bool run_ladder(struct call *call)
{
    int season = 0;
    const struct flag flags[] = {
        {"season", "N", "which season to export (the present one)", .number = &season, 1, INT_MAX},
        {0},
    };
    if (!call_parse(call, flags, NULL))
        return false;
    struct guess guess = {.typed = call->line.operands[0]};
    const char *path = call->line.operands[1];
    if (strcmp(guess.typed, "export") == 0)
        return export(call, path, season);
    if (strcmp(guess.typed, "end-season") == 0)
        return path || season > 0 ? call_mistake(call, "FILE and --season are for export")
                                  : end_season(call);
    guess_offer(&guess, "export");
    guess_offer(&guess, "end-season");
    call->status = flags_no_such(call->line.name, "action", &guess, "export and end-season");
    return false;
}
