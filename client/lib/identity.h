/* Where to go and as whom: the flags and variables that every command shares. */
#ifndef LIB_IDENTITY_H
#define LIB_IDENTITY_H

#include "base/flags.h"

#define SERVER_VARIABLE "MAZE_SERVER"
#define TOKEN_VARIABLE "MAZE_TOKEN"

struct dialer;

/* NULL for what nobody has said. */
struct identity {
    const char
        *server; /* [tls://]HOST[:PORT], with [IPV6] or nothing for HOST; or DEFAULT_SERVER */
    const char *name, *room, *token, *code;
    bool is_recalled; /* the token is from the keyring, so its owner may not know of it */
    const char *role;
    struct dialer *dialer; /* borrowed, by a copy too */
};

/* What MAZE_SERVER and the like say. Let the flags write over it. */
struct identity identity_from_environment(void);

/* A copy that owns its texts, until identity_release. */
struct identity identity_copy(const struct identity *identity);
void identity_release(struct identity *copy);

/* Whether --role was left out or names a role. */
bool identity_has_valid_role(const struct identity *identity);

#define BAD_ROLE "--role must be hobbit or wizard"

/* Rows for a table of flags. */
/* clang-format off */
#define SERVER_FLAG(identity) \
    {"server", "HOST:PORT", "the server, or tls://HOST:PORT (MAZE_SERVER, or 127.0.0.1:4000)", \
     .text = &(identity)->server}
#define PLACE_FLAGS(identity) \
    SERVER_FLAG(identity), \
    {"room", "ROOM", "the room (MAZE_ROOM, or main)", .text = &(identity)->room}, \
    {"code", "CODE", "a private room's code (MAZE_CODE)", .text = &(identity)->code}
#define IDENTITY_FLAGS(identity) \
    PLACE_FLAGS(identity), \
    {"name", "NAME", "the name to play under (MAZE_NAME)", .text = &(identity)->name}, \
    {"token", "TOKEN", "the token of that name's account (MAZE_TOKEN)", .text = &(identity)->token}
#define ROLE_FLAG(identity) \
    {"role", "ROLE", "in a quest: hobbit or wizard (hobbit)", .text = &(identity)->role}
/* clang-format on */

#endif
