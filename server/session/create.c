/* Rooms that players make. They get less say than the host, since the server pays for them. */
#include "protocol/rules.h"
#include "server/match/open_play.h"
#include "server/session/commands.h"
#include "server/session/deferred_reply.h"

enum {
    MOST_SIDE = 255,
    MOST_RATE = 100,
    LEAST_TURN_MS = 20,
    LEAST_PAUSE_MS = 500,
};

static bool check_rules(const struct rules *rules, struct error *error)
{
    if (rules->rate < 1 || rules->rate > MOST_RATE)
        return fail(error, ERROR_BAD_REQUEST, "In a player's room, rate is from 1 to %d.",
                    MOST_RATE);
    if (rules->turn_ms < LEAST_TURN_MS)
        return fail(error, ERROR_BAD_REQUEST, "In a player's room, turn_ms is at least %d.",
                    LEAST_TURN_MS);
    if (rules->pause_ms < LEAST_PAUSE_MS)
        return fail(error, ERROR_BAD_REQUEST, "In a player's room, pause_ms is at least %d.",
                    LEAST_PAUSE_MS);
    return true;
}

static bool tell_created(struct deferred_reply *reply)
{
    return deferred_reply_send(reply, (struct wire_event){.type = EVENT_OK});
}

bool command_create(struct session *session, const struct request *request, struct error *error)
{
    if (session->service->lobby->forbids_guests_rooms)
        return fail(error, ERROR_FORBIDDEN, "On this server only the host makes rooms.") ||
               advise(error, ADVICE_PICK_ROOM);
    struct rules rules = rules_default();
    if (!rules_set_object(&rules, request->rules, error) || !check_rules(&rules, error))
        return false;
    struct room_plan plan = {.name = request->room,
                             .code = request->code,
                             .creator_address = session->receiver.address,
                             .creator = session->receiver.serial};
    struct playlist *playlist =
        playlist_named(request->maze ? request->maze : mode_usual_maze((enum mode_id)rules.mode),
                       MOST_SIDE, error);
    if (!playlist || !open_play_start(session->service->lobby, &plan, rules, playlist, error))
        return false;
    /* Else the next room might be counted against the limits without this one. */
    struct deferred_reply *reply = allocate(sizeof *reply);
    reply->finish = tell_created;
    defer_until_listed(session, reply);
    return true;
}
