/* The server's command line. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "server/maze/read.h"
#include "server/net/loop.h"

enum {
    PORT_OFF = -1
};

/* The strings are argv's. */
struct options {
    const char *maze; /* NULL for a fresh one each round */
    struct maze_options maze_options;
    struct rules rules;

    const char *bind; /* NULL for every interface */
    int port, http_port;
    const char *data; /* NULL for the usual place */
    struct loop_limits limits;
};

/* Returns FLAGS_GO_ON or an exit status, and may reorder argv. */
int options_parse(struct options *options, int argc, char **argv);

#endif
