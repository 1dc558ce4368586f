/* What the host asked for, on the command line and in the config file. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "server/cli/config.h"
#include "server/net/loop.h"

enum {
    PORT_OFF = -1,
    GAME_PORT = 4000,
};

struct door_wish {
    const char *flag;
    const char *bind; /* NULL for every interface */
    int port;
    bool is_given;
};

/* The strings are argv's, or the config's. */
struct options {
    struct config *config; /* NULL without --config */
    const char *config_path;
    struct room_settings *rooms;
    size_t room_count;

    struct door_wish doors[DOOR_COUNT];
    const char *tls_cert, *tls_key; /* NULL without TLS */
    const char *trusted_proxies, *public_address;
    struct site site;         /* without its doors */
    const char *data;         /* NULL for the usual place */
    const char *database;     /* a URL, or NULL */
    const char *node_address; /* NULL for a free port on loopback */
    int lease_ms;
    int64_t replay_cap;
    const char *replay; /* may be NULL */
    bool is_registration_closed, forbids_guests_rooms, keeps_no_journal;
    struct loop_limits limits;
};

/* Returns FLAGS_GO_ON or an exit status. Release options either way. */
int options_parse(struct options *options, int argc, char **argv);
void options_release(struct options *options);

#endif
