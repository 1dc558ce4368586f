/* From HOST:PORT to a connected socket. */
#ifndef LIB_DIAL_H
#define LIB_DIAL_H

#include "protocol/error.h"

#include <sys/socket.h>

#define DEFAULT_SERVER "127.0.0.1:4000"

struct dialled {
    struct sockaddr_storage address;
    socklen_t length;
};

/* Waits a few seconds at most. Returns a non-blocking socket and the address that answered, or -1
 * with errno set and a sentence in error. */
int dial(const char *server, struct dialled *dialled, struct error *error);

/* Starts to connect there again, without waiting. -1 if that failed at once. */
int dial_again(const struct dialled *dialled);

#endif
