/* A mazed of one's own, for offline work: on a free port of loopback, storing nothing, and gone
 * when this process is. */
#ifndef LIB_PRIVATE_SERVER_H
#define LIB_PRIVATE_SERVER_H

#include "protocol/error.h"

#include <sys/types.h>

struct private_plan {
    const char *maze; /* as mazed takes it, "-" included; NULL for a fresh one each round */
    const struct rules *rules;         /* those that are given are passed on; may be NULL */
    const char *format, *start, *exit; /* mazed's flags of these names; may be NULL */
    const char *const *more;           /* further arguments, ending with NULL; may be NULL */
};

/* Zeroed memory is no server. */
struct private_server {
    pid_t process;
    char address[32];
};

/* Returns once it listens. If it will not, prints why on standard error, and returns the exit
 * status that this deserves in place of 0. */
int private_server_start(struct private_server *server, const struct private_plan *plan);
void private_server_stop(struct private_server *server);

#endif
