/* What a program may ask in the arena, where it is alone and nothing is stored. */
#include "client/arena/solo_round.h"

static void reply(struct solo_round *round, struct wire_event event)
{
    event.is_reply = true;
    solo_round_tell(round, &event);
}

static bool act(struct solo_round *round, const struct request *request, struct error *error)
{
    struct action action = request->action;
    if (request->type != REQUEST_MOVE)
        action.kind = request->type == REQUEST_CAST ? ACTION_CAST : ACTION_ANSWER;
    if (solo_round_is_over(round))
        return fail(error, ERROR_NO_ROUND, "That move came after your round had ended.");
    if (request->round != ANY_ROUND && request->round != round->header.round)
        return fail(error, ERROR_STALE_ROUND, "That was meant for round %d, but this is round %d.",
                    request->round, round->header.round);
    const char *refusal = round_refusal(feed_round(round->feed), 0, &action);
    if (refusal)
        return fail(error, ERROR_BAD_REQUEST, "%s", refusal);
    solo_round_move(round, action.direction);
    return true;
}

static void list_players(struct solo_round *round, int offset)
{
    const struct progress *progress = solo_round_progress(round);
    struct who_row row = {.name = round->name,
                          .state = solo_round_is_over(round) ? PRESENCE_FINISHED : PRESENCE_PLAYING,
                          .score = progress->score,
                          .steps = progress->steps};
    reply(round,
          (struct wire_event){
              .type = EVENT_WHO,
              .who = {.room = round->header.room, .page = page_at(offset, 1), .rows = &row}});
}

static void list_rooms(struct solo_round *round, int offset)
{
    const struct replay_header *header = &round->header;
    struct room_row row = {.name = header->room,
                           .state = "playing",
                           .mode = (enum mode_id)header->rules.mode,
                           .clock = (enum clock_id)header->rules.clock,
                           .round = header->round,
                           .players = 1};
    reply(round, (struct wire_event){.type = EVENT_ROOMS,
                                     .rooms = {.page = page_at(offset, 1), .rows = &row}});
}

/* Takes over fields. */
static void list_nothing(struct solo_round *round, enum event_type type, json_t *fields)
{
    reply(round, (struct wire_event){.type = type, .fields = fields});
    json_decref(fields);
}

/* Nobody watches, so nothing is kept. But what a server would refuse is refused here too. */
static bool accept_mark(struct solo_round *round, const struct request *request,
                        struct error *error)
{
    struct mark_change change;
    if (!mark_change_read(request->document, &change, error))
        return false;
    reply(round, (struct wire_event){.type = EVENT_OK});
    return true;
}

static bool answer(struct solo_round *round, const struct request *request, struct error *error)
{
    switch (request->type) {
    case REQUEST_MOVE:
    case REQUEST_CAST:
    case REQUEST_ANSWER:
        return act(round, request, error);
    case REQUEST_MAP:
        solo_round_tell_map(round, request->region, true);
        return true;
    case REQUEST_MARK:
        return accept_mark(round, request, error);
    case REQUEST_PING:
        reply(round, (struct wire_event){.type = EVENT_PONG});
        return true;
    case REQUEST_WHO:
        list_players(round, request->offset);
        return true;
    case REQUEST_ROOMS:
        list_rooms(round, request->offset);
        return true;
    case REQUEST_SCORES:
        reply(round, (struct wire_event){.type = EVENT_SCORES, .scores.room = round->header.room});
        return true;
    case REQUEST_ROUNDS:
        list_nothing(round, EVENT_ROUNDS, json_pack("{s[] sn}", "rounds", "next"));
        return true;
    case REQUEST_CONTEST:
        list_nothing(round, EVENT_CONTEST, json_pack("{si s[]}", "total", 0, "rows"));
        return true;
    default:
        return fail(error, ERROR_FORBIDDEN, "In the arena there is nobody to hear that.");
    }
}

void solo_round_answer(struct solo_round *round, const struct request *request)
{
    struct error error;
    round->id = &request->id;
    if (!answer(round, request, &error))
        solo_round_refuse(round, request, &error);
    round->id = NULL;
}

void solo_round_refuse(struct solo_round *round, const struct request *request,
                       const struct error *error)
{
    round->id = &request->id;
    reply(round, (struct wire_event){.type = EVENT_ERROR, .error = error});
    round->id = NULL;
}
