#include "server/cli/doors.h"

#include "server/net/certificate.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool is_wished_for(const struct options *options, int port)
{
    for (enum door door = 0; door < DOOR_COUNT; door++)
        if (options->doors[door].port == port)
            return true;
    return false;
}

/* The next port that this server does not want for something else. */
static int port_to_suggest(const struct options *options, int port)
{
    do
        port = port < UINT16_MAX ? port + 1 : GAME_PORT;
    while (is_wished_for(options, port));
    return port;
}

static void explain_port(const struct options *options, enum door door)
{
    const struct door_wish *wish = &options->doors[door];
    int port = wish->port;
    if (errno == EADDRINUSE)
        fprintf(stderr,
                "mazed: port %d is in use: stop what is listening there, or pick another, as "
                "with --%s %d\n",
                port, wish->flag, port_to_suggest(options, port));
    else if (errno == EACCES)
        fprintf(stderr, "mazed: port %d needs privileges: pick one above 1023 with --%s\n", port,
                wish->flag);
    else if (errno == EADDRNOTAVAIL && wish->bind)
        fprintf(stderr,
                "mazed: %s is not an address of this machine: correct --bind, or use "
                "--public\n",
                wish->bind);
    else
        fprintf(stderr, "mazed: cannot listen on port %d: %s\n", port, strerror(errno));
}

static void close_door(struct doors *doors, enum door door)
{
    if (doors->site.doors[door].port)
        close(doors->sockets[door]);
    doors->site.doors[door].port = 0;
}

/* Returns whether the server can go on without it. */
static bool give_up(struct doors *doors, const struct options *options, enum door door)
{
    explain_port(options, door);
    close_door(doors, door);
    bool can_go_on = door == DOOR_HTTP && !options->doors[door].is_given;
    if (can_go_on)
        fputs("mazed: going on without the web page\n", stderr);
    return can_go_on;
}

static bool bind_door(struct doors *doors, const struct door_wish *wish, enum door door)
{
    /* The others are not yet open, so the kernel would hand their ports out again. */
    errno = EADDRINUSE;
    for (enum door other = 0; other < DOOR_COUNT; other++)
        if (wish->port && doors->site.doors[other].port == wish->port)
            return false;
    doors->sockets[door] = socket_bind(wish->bind, wish->port, &doors->site.doors[door]);
    return doors->sockets[door] >= 0;
}

static bool load_certificate(struct doors *doors, const struct options *options)
{
    struct error error;
    char validity[64];
    doors->certificate = certificate_load(options->tls_cert, options->tls_key, &error);
    if (!doors->certificate)
        fprintf(stderr, "mazed: %s\n", error.message);
    else if (!certificate_validity(doors->certificate, validity, sizeof validity))
        fprintf(stderr, "mazed: the certificate %s, so clients will refuse it\n", validity);
    return doors->certificate != NULL;
}

bool doors_bind(struct doors *doors, const struct options *options)
{
    /* The page's usual port comes last, as the only one that may be done without. */
    static const enum door order[DOOR_COUNT] = {DOOR_GAME, DOOR_TLS, DOOR_HTTPS, DOOR_HTTP};
    doors->site = options->site;
    if (options->tls_cert && !load_certificate(doors, options))
        return false;
    for (size_t i = 0; i < DOOR_COUNT; i++) {
        const struct door_wish *wish = &options->doors[order[i]];
        if (wish->port != PORT_OFF && !bind_door(doors, wish, order[i]) &&
            !give_up(doors, options, order[i]))
            return false;
    }
    return true;
}

bool doors_open(struct doors *doors, const struct options *options, struct loop *loop)
{
    for (enum door door = DOOR_COUNT; door-- > 0;)
        if (doors->site.doors[door].port && !socket_open(doors->sockets[door]) &&
            !give_up(doors, options, door))
            return false;
    if (doors->certificate && SSL_CTX_up_ref(doors->certificate))
        loop_use_certificate(loop, doors->certificate);
    site_complete(&doors->site);
    loop_serve(loop, &doors->site, doors->sockets);
    doors->are_open = true;
    return true;
}

void doors_release(struct doors *doors)
{
    for (enum door door = 0; !doors->are_open && door < DOOR_COUNT; door++)
        close_door(doors, door);
    SSL_CTX_free(doors->certificate);
}
