/* The sockets under the trunks between nodes: TLS 1.3, with a key that only the database has. */
#ifndef NET_NODE_LINKS_H
#define NET_NODE_LINKS_H

#include "server/net/loop.h"

/* Takes over the listening socket. The loop's service must have its cluster, and the links last
 * until the loop stops. */
void node_links_start(struct loop *loop, int socket);

#endif
