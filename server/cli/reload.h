/* SIGHUP: reads the options, their mazes and the certificate again, and brings the server in line.
 */
#ifndef CLI_RELOAD_H
#define CLI_RELOAD_H

#include "server/cli/node.h"

/* Set the first six, which it borrows, and zero the rest. */
struct reloader {
    struct service *service;
    struct loop *loop;
    struct node_setup *node;
    const struct options *first; /* those that the server started with */
    int argc;
    char **argv;

    struct reading *kept; /* by a node, which may have to open its rooms later */
    bool is_reading, is_asked_again;
    bool has_turned_registration; /* from what the first said */
};

/* Returns at once, and does its reading in a job. Takes a struct reloader. */
void reload_start(void *context);
void reload_release(struct reloader *reloader);

#endif
