/* A program with a connection of its own, playing round after round on an event loop. */
#ifndef RUNNER_PROGRAM_BOT_H
#define RUNNER_PROGRAM_BOT_H

#include "client/lib/identity.h"
#include "client/runner/program.h"

struct program_bot;

/* Stands between the program and the server. Its context is the plan's. */
struct program_bot_tap {
    /* Before the program hears of it. Returns whether it is to. */
    bool (*on_message)(void *context, const struct message *message);
    /* Sends it with program_bot_send, now or later. Returns how many bytes it holds back. */
    size_t (*on_request)(void *context, const char *line, size_t length);
    void (*on_loss)(void *context); /* of the connection: actions held back are void */
};

struct program_bot_plan {
    struct program_plan program;
    struct identity identity;
    int rounds;      /* it leaves after so many results of its own; 0 for no end */
    bool is_private; /* the server is ours, so a lost connection is final */
    const struct program_bot_tap *tap; /* may be NULL */

    /* Only on_end may free the bot. why is NULL after an orderly end. */
    void (*on_result)(void *context, const struct message *result);
    void (*on_notice)(void *context, const char *sentence);
    void (*on_end)(void *context, const char *why);
    void *context;
};

/* NULL, with a sentence in error, if the server cannot be reached or the program started. */
struct program_bot *program_bot_start(struct event_base *base, const struct program_bot_plan *plan,
                                      struct error *error);

/* For a tap. Once the bot is leaving, the request is dropped. */
void program_bot_send(struct program_bot *bot, const char *line, size_t length);

/* Gives up its seat and dismisses the program. on_end follows within a few seconds. */
void program_bot_stop(struct program_bot *bot);

/* Kills the program at once. Accepts NULL. */
void program_bot_free(struct program_bot *bot);

bool program_bot_is_on_quest(const struct program_bot *bot); /* in its latest round */

#endif
