#include "server/session/replay_access.h"

#include "protocol/message.h"
#include "server/room/hidden_mazes.h"

#include <string.h>

void replay_access_identify(const struct session *session, const struct request *request,
                            struct rounds_query *query)
{
    const struct service *service = session->service;
    if (!request->token)
        return;
    query->is_admin = session_is_admin(session, request);
    query->is_projector =
        service->projector_token && secret_equal(request->token, service->projector_token);
    const struct account *account = accounts_find_token(&service->accounts, request->token);
    struct name follow;
    if (account && request->views && request->follow &&
        name_parse(request->follow, &follow, &(struct error){0}) &&
        strcmp(follow.key, account->name.key) == 0)
        query->own = account->name;
}

enum replay_access replay_access_of(const struct lobby *lobby, const struct rounds_query *query,
                                    const struct hearsay *others, struct error *error)
{
    const struct past_round *round = &query->round;
    if (query->is_admin || (query->is_projector && round->unpublished_contest <= 0))
        return ACCESS_WHOLE;
    if (round->unpublished_contest > 0) {
        fail(error, ERROR_FORBIDDEN, "That round counts in contest %d, and would tell its grades.",
             round->unpublished_contest);
        advise(error, ADVICE_AWAIT_PUBLISHING);
    } else if (lobby_hides_maze_of(lobby, round) ||
               (others && answers_total(others->answers, "final") > 0)) {
        if (!*round->walls)
            return ACCESS_NEEDS_WALLS;
        fail(error, ERROR_FORBIDDEN,
             "That round's maze is still in play, in a room that hides it from watchers.");
        advise(error, ADVICE_AWAIT_OTHER_MAZE);
    } else if (!others) {
        return lobby->directory ? ACCESS_NEEDS_NODES : ACCESS_WHOLE;
    } else if (others->has_all || refuse_without_all_nodes(error)) {
        return ACCESS_WHOLE;
    }
    return query->has_played ? ACCESS_OWN_VIEWS : ACCESS_REFUSED;
}

json_t *replay_access_question(const struct past_round *round, const char *address)
{
    return json_pack("{ss ss ss ss sb si si si ss ss}", "ask", "hides", "address", address, "room",
                     round->room_key, "code_hash", round->code_hash, "guests", round->is_guests,
                     "number", round->number, "width", round->width, "height", round->height,
                     "seed", round->seed, "walls", round->walls);
}

json_t *answer_hides(struct service *service, const json_t *question)
{
    struct past_round round = {.is_guests = field_is_true(question, "guests"),
                               .number = field_int(question, "number"),
                               .width = field_int(question, "width"),
                               .height = field_int(question, "height")};
    snprintf(round.room_key, sizeof round.room_key, "%s", field_text(question, "room"));
    COPY_TEXT(round.code_hash, question, "code_hash");
    COPY_TEXT(round.seed, question, "seed");
    COPY_TEXT(round.walls, question, "walls");
    return json_pack("{sb}", "final", lobby_hides_maze_of(service->lobby, &round));
}
