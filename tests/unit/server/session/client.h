/* A session, and what would carry its bytes, in a hand-wound world. */
#ifndef TESTS_SERVER_SESSION_CLIENT_H
#define TESTS_SERVER_SESSION_CLIENT_H

#include "tests/unit/inbox.h"
#include "tests/unit/server/world.h"

#include "server/session/session.h"

struct client {
    struct visitor visitor;
    struct service service;
    struct session *session;
    struct inbox inbox;
    bool is_stalled; /* it reads nothing, so its output piles up in the session */
    bool is_awake;
};

/* The world owns it. It has read its hello. */
struct client *client_new(struct world *world);
/* The same, having also joined and read what that brought. */
struct client *client_seated(struct world *world, const char *name);
/* Ends it before the world does, as a broken connection would. */
void client_free(struct client *client);

/* Sends the text, in which ' stands for a double quote, and then lets the session work. */
void client_send(struct client *client, const char *format, ...) PRINTF_LIKE(2, 3);
/* Lets the session do all that it can, reading its output unless stalled. */
void client_work(struct client *client);

#endif
