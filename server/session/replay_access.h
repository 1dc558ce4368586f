/* Who may see a replay that would give a secret away: a contest's grades, or a hidden maze. */
#ifndef SESSION_REPLAY_ACCESS_H
#define SESSION_REPLAY_ACCESS_H

#include "server/session/nodes/nodes.h"

enum replay_access {
    ACCESS_WHOLE,
    ACCESS_OWN_VIEWS,   /* what the asker was itself sent in that round */
    ACCESS_NEEDS_WALLS, /* the query has to be made again, with wants_walls */
    ACCESS_NEEDS_NODES, /* the other nodes have to be asked */
    ACCESS_REFUSED,
};

/* Tells query whom the request's token shows the asker to be. A wrong one shows nothing. */
void replay_access_identify(const struct session *session, const struct request *request,
                            struct rounds_query *query);

/* For a query by key that has been answered. others is what the other nodes have said, or NULL. */
enum replay_access replay_access_of(const struct lobby *lobby, const struct rounds_query *query,
                                    const struct hearsay *others, struct error *error);

/* What to ask them, on behalf of that address. */
json_t *replay_access_question(const struct past_round *round, const char *address);
answer_function answer_hides;

#endif
