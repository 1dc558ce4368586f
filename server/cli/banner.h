/* What the host reads at start-up: what is served, how to connect, and how to share it. */
#ifndef CLI_BANNER_H
#define CLI_BANNER_H

#include "base/buffer.h"
#include "engine/maze/argument.h"
#include "server/net/certificate.h"
#include "server/net/site.h"

/* Written piece by piece, and printed once the port is open. Zeroed memory is an empty one. */
struct banner {
    struct buffer rooms;
    bool has_main_room;
    const struct site *site;
    struct host_and_port certified; /* the name in the certificate, if it has one */
    struct buffer projector_link;
    struct buffer share; /* the command that would open this server to others */
};

/* Call it before the command line is parsed, since that reorders it. */
void banner_note_command(struct banner *banner, char **argv);
void banner_note_room(struct banner *banner, const char *room, bool is_ladder, const char *argument,
                      const struct maze_source *source);
void banner_note_storage(struct banner *banner, const char *folder,
                         bool is_shared); /* NULL for none */
/* Borrows site; certificate may be NULL. Returns the projector's link, which lasts as long as the
 * banner, or NULL without a page. */
const char *banner_note_site(struct banner *banner, const struct site *site,
                             const SSL_CTX *certificate, const char *projector_token);
void banner_print(struct banner *banner);
void banner_release(struct banner *banner);

#endif
