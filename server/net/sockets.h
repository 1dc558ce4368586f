/* Listening sockets, and the addresses by which they are reached. */
#ifndef NET_SOCKETS_H
#define NET_SOCKETS_H

#include "base/buffer.h"
#include "server/room/receiver.h"

struct sockaddr;

struct endpoint {
    char address[ADDRESS_SIZE];
    int port;
    bool is_loopback;
    bool is_wildcard;
};

/* Takes a port on host, or on every interface if that is NULL, without opening it yet. Returns the
 * socket, or -1 with errno set; EADDRNOTAVAIL also stands for a host that is unknown. */
int socket_bind(const char *host, int port, struct endpoint *bound);
bool socket_open(int socket); /* false with errno set */

/* Begins to connect to ADDRESS:PORT, of which the first is numeric. Returns the socket, or -1. */
int socket_dial(const char *place);
/* For a link between nodes, which carries much, and whose loss has to be noticed soon. */
void socket_tune_for_nodes(int socket);

/* An IPv4 address is told as such, also when it came through an IPv6 socket. */
struct endpoint endpoint_of(const struct sockaddr *address);

/* From an address alone. Leaves endpoint as it is unless that is one. */
bool endpoint_parse(const char *address, struct endpoint *endpoint);
struct endpoint endpoint_of_peer(int socket); /* with no address, if it has gone */

struct host_and_port {
    char host[256]; /* without brackets */
    int port;       /* 0 if none is given */
};

/* Reads HOST[:PORT] or [ADDRESS][:PORT], as a URL has them. */
bool host_and_port_parse(const char *text, struct host_and_port *place);
/* The same way round. usual_port is left out. */
void host_and_port_write(const struct host_and_port *place, int usual_port, struct buffer *out);

/* The addresses by which other machines may reach this one, IPv4 first. Returns how many. */
size_t socket_own_addresses(bool with_ipv6, struct endpoint *found, size_t most);

#endif
