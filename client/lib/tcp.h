/* From HOST:PORT to a connected socket. */
#ifndef LIB_TCP_H
#define LIB_TCP_H

#include "protocol/error.h"

#include <netinet/in.h>
#include <sys/socket.h>

#define DEFAULT_SERVER "127.0.0.1:4000"

enum {
    HOST_SIZE = 256,
    SERVER_SIZE = HOST_SIZE + 8,
};

struct tcp_peer {
    struct sockaddr_storage address;
    socklen_t length;
    int port;
    bool is_here; /* on this machine */
};

/* One spelling for the ways to write a server that need no look-up, fit to be a file's name. */
bool server_spell(const char *server, char spelling[SERVER_SIZE], struct error *error);

union address {
    struct sockaddr any;
    struct sockaddr_in four;
    struct sockaddr_in6 six;
};

/* Whether a connection between these two ends stays on this machine. */
bool address_is_here(const union address *far, const union address *near);

/* Waits a few seconds at most. Returns a non-blocking socket and the address that answered, or -1
 * with errno set and a sentence in error. */
int tcp_connect(const char *server, struct tcp_peer *peer, struct error *error);

/* Starts to connect there again, without waiting. -1 if that failed at once. */
int tcp_reconnect(const struct tcp_peer *peer);

/* For a command that makes many connections. */
void raise_descriptor_limit(void);

#endif
