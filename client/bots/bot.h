/* A strategy with a connection of its own, playing round after round on an event loop. */
#ifndef BOTS_BOT_H
#define BOTS_BOT_H

#include "client/bots/strategy.h"
#include "client/lib/remote.h"

struct bot;

struct bot_plan {
    const struct strategy *strategy;
    struct identity identity; /* copied */
    uint64_t seed;
    int delay_ms;    /* before each move, so that a person has a chance */
    bool is_private; /* the server is ours, so a lost connection is final */

    /* Either may be NULL, and either may free the bot. why is NULL after an orderly end. */
    void (*on_result)(void *context, struct bot *bot, const struct message *result);
    void (*on_end)(void *context, struct bot *bot, const char *why);
    void *context;
};

/* NULL, with a sentence in error, if the server cannot be reached. */
struct bot *bot_start(struct event_base *base, const struct bot_plan *plan, struct error *error);

/* Gives up its seat. Accepts NULL. */
void bot_free(struct bot *bot);

#endif
