/* A receiver that fails the test as soon as it is told something out of order. */
#ifndef TESTS_SERVER_ROOM_ACTOR_H
#define TESTS_SERVER_ROOM_ACTOR_H

#include "base/secrets.h"
#include "server/room/receiver.h"

struct actor {
    struct receiver receiver;
    char token[TOKEN_SIZE]; /* from its latest welcome */
    bool is_behind;
    bool awaits_reply;

    int round; /* the latest that it was told of in its present place, or 0 */
    bool has_finish, has_result;
    struct sight map; /* that it may still read; without a round if there is none */
};

/* Borrows address. */
void actor_init(struct actor *actor, const char *address, int64_t serial);

/* These go around each request. One that was accepted is owed exactly one reply. */
void actor_ask(struct actor *actor);
void actor_answered(struct actor *actor, bool was_accepted);

/* It has given up its place. */
void actor_forget(struct actor *actor);

/* What must hold between any two calls into the room. */
void actor_check(const struct actor *actor);

#endif
