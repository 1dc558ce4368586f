/* A client that sends a fuzzer's input to a session. It shares a lobby on the hand-wound clock with
 * a bot and a person, who must never be sent anything malformed either. */
#ifndef TESTS_FUZZ_SERVER_CALLER_H
#define TESTS_FUZZ_SERVER_CALLER_H

#include "tests/unit/server/world.h"

#include "server/session/session.h"

struct caller;

/* What lies between a caller and its session. Only check is required. */
struct wire {
    void (*open)(struct caller *caller);
    void (*close)(struct caller *caller);
    void (*receive)(struct caller *caller, const char *bytes, size_t count);
    struct buffer *(*output)(struct caller *caller);
    void (*want_keys)(struct caller *caller, bool on);
    /* Judges what the caller has been sent since the last call. */
    void (*check)(struct caller *caller, const char *bytes, size_t count);
};

struct caller {
    struct visitor visitor;
    const struct wire *wire;
    void *context; /* the wire's */
    struct session *session;
    bool is_stalled;   /* it reads nothing for now */
    bool has_keys;     /* `keys` is on */
    bool may_be_drawn; /* or has been, since it last read all */
};

/* The first byte chooses the room's rules and, with its top bit, a client that is slow to read. The
 * second, modulo 32, is the size of the pieces in which the rest arrives; 0 is line by line. */
void caller_play(const struct wire *wire, const uint8_t *bytes, size_t length);

/* Checks for a wire: whole lines of JSON, and text without controls unless `keys` draws. */
void check_json(struct caller *caller, const char *bytes, size_t count);
void check_text(struct caller *caller, const char *bytes, size_t count);

/* One line of JSON, without its ending. */
void check_event(const char *bytes, size_t count);

#endif
