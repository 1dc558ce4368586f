/* What anyone may read of ladders and cups. */
#include "server/match/cup/cup.h"
#include "server/match/ladder/ladder.h"
#include "server/room/hall.h"
#include "server/room/room.h"
#include "server/session/commands.h"
#include "server/session/deferred_reply.h"

struct ladder_reply {
    struct deferred_reply reply;
    struct ladder_query query;
};

bool refuse_ladder_query(const struct ladder_query *query, struct error *error)
{
    if (query->season > 0)
        return fail(error, ERROR_NO_SUCH_ROOM, "Room %s has had no season %d.",
                    query->board.room.text, query->season);
    fail(error, ERROR_NO_SUCH_ROOM, "There is no ladder called %s. A host opens one with --ladder.",
         query->board.room.text);
    error->is_wrong_secret = *query->board.code_hash != '\0';
    return false;
}

static bool tell_list(struct deferred_reply *reply)
{
    static const enum event_type types[] = {[LIST_RATINGS] = EVENT_RATINGS,
                                            [LIST_MATCHES] = EVENT_MATCHES,
                                            [LIST_RECORD] = EVENT_RECORD};
    const struct ladder_query *query = &((struct ladder_reply *)reply)->query;
    bool is_found =
        reply->has_succeeded && (query->fields || refuse_ladder_query(query, &reply->error));
    if (is_found)
        deferred_reply_send(
            reply, (struct wire_event){.type = types[query->list], .fields = query->fields});
    json_decref(query->fields);
    return is_found;
}

/* One's own room if that is a ladder, else the usual one. A ladder that has closed is still read.
 */
static bool find_board(const struct session *session, const struct request *request,
                       struct board *board, struct error *error)
{
    struct room *room = session_room_meant(session, request->room, request->code, error);
    const char *name = request->room ? request->room : LADDER_ROOM;
    if (!request->room && !(room && room_ladder(room_hall(room))))
        room = session_room_meant(session, name, request->code, error);
    const struct room *named =
        room ? room : lobby_find_any(session->service->lobby, name, &(struct error){0});
    /* No guest's room is a ladder, whatever name it has taken. */
    if (!named || !room_is_hosts(named))
        return board_of(name, request->code, board);
    if (room)
        *board = room_board(room);
    return room != NULL;
}

bool command_ladder_list(struct session *session, const struct request *request,
                         struct error *error)
{
    struct ladder_query query = {.list = request->type == REQUEST_RATINGS   ? LIST_RATINGS
                                         : request->type == REQUEST_MATCHES ? LIST_MATCHES
                                                                            : LIST_RECORD,
                                 .season = request->season,
                                 .offset = request->offset};
    if (!find_board(session, request, &query.board, error) ||
        (request->name && !name_parse(request->name, &query.player, error)))
        return false;
    struct ladder_reply *self = allocate(sizeof *self);
    *self = (struct ladder_reply){.reply.finish = tell_list, .query = query};
    storage_read_ladder(session_storage(session), &self->query,
                        defer_to_storage(session, &self->reply));
    return true;
}

struct cup_reply {
    struct deferred_reply reply;
    struct cup_query query;
    char code[CODE_MAX_BYTES + 1];
    int offset;
};

/* NULL if it is refused. */
static json_t *show_cup(const struct cup *cup, const char *code, int offset, struct error *error)
{
    if (cup_is_open_to(cup, code))
        return cup_to_json(cup, offset);
    fail(error, ERROR_FORBIDDEN, "That cup is in a private room, and needs its code.");
    advise(error, ADVICE_GIVE_CODE);
    error->is_wrong_secret = code && *code;
    return NULL;
}

static bool tell_old_cup(struct deferred_reply *reply)
{
    const struct cup_reply *self = (struct cup_reply *)reply;
    json_t *fields = reply->has_succeeded
                         ? show_cup(self->query.cup, self->code, self->offset, &reply->error)
                         : NULL;
    if (fields)
        deferred_reply_send(reply, (struct wire_event){.type = EVENT_CUP, .fields = fields});
    json_decref(fields);
    cup_free(self->query.cup);
    return fields != NULL;
}

bool command_cup(struct session *session, const struct request *request, struct error *error)
{
    struct matches *matches = &session->service->matches;
    if (request->cup > 0 && request->cup < cup_number(matches->cup)) {
        struct cup_reply *self = allocate(sizeof *self);
        *self = (struct cup_reply){
            .reply.finish = tell_old_cup, .query.matches = matches, .offset = request->offset};
        snprintf(self->code, sizeof self->code, "%s", request->code ? request->code : "");
        cup_read(&self->query, request->cup, defer_to_storage(session, &self->reply));
        return true;
    }
    json_t *fields = show_cup(matches->cup, request->code, request->offset, error);
    if (fields)
        session_reply(session, (struct wire_event){.type = EVENT_CUP, .fields = fields});
    json_decref(fields);
    return fields != NULL;
}
