/* What the host reads at start-up: what is served, how to connect, and how to share it. */
#ifndef CLI_BANNER_H
#define CLI_BANNER_H

#include "base/buffer.h"
#include "engine/maze/argument.h"
#include "server/net/sockets.h"

/* Written piece by piece, and printed once the port is open. Zeroed memory is an empty one. */
struct banner {
    struct buffer rooms;
    bool has_main_room;
    int web_port; /* 0 without a page */
    struct buffer projector_link;
    struct buffer share; /* the command that would open this server to others */
};

/* Call it before the command line is parsed, since that reorders it. */
void banner_note_command(struct banner *banner, char **argv);
void banner_note_room(struct banner *banner, const char *room, bool is_ladder, const char *argument,
                      const struct maze_source *source);
void banner_note_storage(struct banner *banner, const char *folder); /* NULL for none */
/* Returns the projector's link, which lasts as long as the banner. */
const char *banner_note_web(struct banner *banner, const struct endpoint *web,
                            const char *projector_token);
void banner_print(struct banner *banner, const struct endpoint *game);
void banner_release(struct banner *banner);

#endif
