/* What a server needs besides the rest to be a node: a port for the others, and its config's rooms
 * at hand, since any of them may fall to it later. */
#ifndef CLI_NODE_H
#define CLI_NODE_H

#include "engine/maze/argument.h"
#include "server/cli/options.h"

/* The options, with the mazes of each room. One that is all zero was not read. */
struct room_book {
    const struct options *options;
    const struct maze_source *sources;
};

/* Set service and first, which it borrows, and zero the rest. */
struct node_setup {
    struct service *service;
    struct room_book first;
    struct room_book latest; /* since a SIGHUP; borrowed too */
    struct endpoint bound;   /* its port is 0 unless it has the socket */
    int socket;
    char address[NODE_ADDRESS_SIZE];
};

/* Mistakes go to standard error. The first comes before the service is loaded. */
bool node_setup_bind(struct node_setup *setup);
bool node_setup_join(struct node_setup *setup, struct loop *loop);
void node_setup_release(struct node_setup *setup);

#endif
