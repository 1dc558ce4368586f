/* A receiver that writes down what it is told. Refusals go to its inbox too, as errors. */
#ifndef TESTS_SERVER_ROOM_FAKE_H
#define TESTS_SERVER_ROOM_FAKE_H

#include "tests/unit/inbox.h"
#include "tests/unit/server/world.h"

#include "base/secrets.h"
#include "server/room/seat.h"

#define HOME "192.0.2.1"
#define ELSEWHERE "192.0.2.2"

struct fake {
    struct receiver receiver;
    struct visitor visitor;
    struct world *world;
    struct inbox inbox;
    char token[TOKEN_SIZE]; /* from its welcome */
    int replies;
    bool is_behind;
};

/* The world owns them all. */
struct fake *fake_new(struct world *world, const char *address);
struct fake *fake_join(struct world *world, const char *name, const char *address);
struct fake *fake_resume(struct world *world, const char *token);
/* Joins from HOME, must get a seat, and has read what that brought. */
struct fake *fake_seated(struct world *world, const char *name);

/* One move for each letter, as in action_of(). Only the last may have to wait for its reply. */
void fake_move(struct fake *fake, const char *letters);
void fake_say(struct fake *fake, const char *text);

#endif
